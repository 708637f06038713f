// Drawing the scene that a house game gives this viewer.

import { disputeButton, foulNotes } from "../cards/fouls.js";
import { byId, el, named, refiller, setText, toast } from "../dom.js";
import { choose } from "../question.js";
import { nameOf, once, post, state } from "../server.js";
import { answersTo, tinted } from "./asking.js";
import { drawGroup } from "./cards.js";
import { fixerOf, missedButton } from "./fixing.js";

const WEIGHTS = { huge: "primary huge", primary: "primary", plain: "", small: "small" };

// A second tap this soon after a race's first was meant for the same round.
const AFTERSHOCK_MS = 1500;
let lastRace = { label: null, time: 0 };

const offersIn = ({ now, table, secret, questions, repairs }) => [[now, secret, ...questions, ...table].map((part) => part?.offers ?? []), repairs].flat(2);

function isAftershock({ label, deed, weight }) {
  if (weight !== "huge") return false;
  const [before, json] = [lastRace, JSON.stringify(deed)];
  if (before.label === label && before.json !== json && Date.now() - before.time < AFTERSHOCK_MS) return true;
  lastRace = { label, json, time: Date.now() };
  return false;
}

/** Resolves to whether to go on. Another's move may have landed while the cards were being picked. */
async function isStillMeant({ label, deed }, { revision, name }) {
  // Only a move in turn can be made twice, or for the wrong player.
  if (revision === state.game.revision || deed.do !== "Act") return true;
  const same = (offer) => offer.label === label && JSON.stringify(offer.deed) === JSON.stringify(deed);
  if (!offersIn(state[name]).some(same)) return toast("The game moved on while you were choosing, and that move is no longer open.");
  const [latest] = state[name].moves;
  const news = latest ? `Meanwhile: ${latest.seat === null ? "" : `${nameOf(latest.seat)} `}${latest.text.replace(/\.$/, "")}.` : "The game has changed.";
  return choose(`${news} Is your move still to be made?`, [{ label: "Yes, make it" }]);
}

async function take(offer) {
  const { deed, asks } = offer;
  const offeredIn = state.game;
  if (isAftershock(offer) || (offer.confirm && !confirm(offer.confirm))) return;
  const answers = await answersTo(state[offeredIn.name].pack, asks);
  if (!answers || !(await isStillMeant(offer, offeredIn))) return;
  const command = deed.fields ? { ...deed, fields: { ...deed.fields, ...answers } } : { ...deed, ...answers };
  await post("command", { revision: state.game.revision, command });
}

function offerButton(offer) {
  const key = offer.label.replace(/\W/gu, (letter) => letter.codePointAt(0));
  const marks = { ...tinted(offer), ...(offer.pressed && { "aria-pressed": true }), ...(!offer.enabled && { disabled: "" }) };
  return el("button", { class: WEIGHTS[offer.weight], "data-key": key, ...marks, onclick: once(() => take(offer)) }, named(offer.label));
}

const buttons = (offers) => offers.length > 0 && el("div", { class: "buttons" }, offers.map(offerButton));

function group(one) {
  const heap = drawGroup(one, fixerOf);
  if (one.offers.length) heap.append(buttons(one.offers));
  return heap;
}

const news = ({ lines, groups }) => [lines.map((line) => el("p", {}, line)), groups.length > 0 && el("div", { class: "shown" }, groups.map(group))];

const smallPrint = (lines) => lines.length > 0 && el("ul", { class: "small-print" }, lines.map((line) => el("li", {}, line)));

const panel = (one) => el("div", { class: "panel", "data-tone": one.tone ?? "" }, el("h3", {}, one.title), news(one), buttons(one.offers), smallPrint(one.small_print));

/** Without what the referee has said already in other words. */
const lastFoul = (move, now) => move?.fouls.length > 0 && foulNotes({ fouls: move.fouls.filter(({ text }) => !now.lines.includes(text)) }, disputeButton(move), missedButton(move));

const showTable = refiller(byId("house-table"), (groups) => groups.map(group));
const showNews = refiller(byId("house-news"), (now, move) => [news(now), lastFoul(move, now)]);
const showOffers = refiller(byId("house-offers"), (offers) => offers.map(offerButton));
const showQuestions = refiller(byId("house-questions"), (questions) => questions.map(panel));
const showSecret = refiller(byId("house-secret").lastElementChild, (secret) => secret && panel(secret));
const showRepairs = refiller(byId("house-repairs").lastElementChild, (offers) => offers.map(offerButton));

let lastCover = "";

/** So that a phone left face up on the table gives nothing new away. */
function coverSecret(cover) {
  if (cover !== lastCover) byId("house-secret").open = !cover;
  lastCover = cover;
}

export function showScene({ now, table, secret, cover, questions, repairs, repairsFor, moves }, game) {
  Object.assign(byId("house-now").dataset, { tone: now.tone ?? "", seat: now.seat ?? "" });
  setText(byId("house-headline"), now.title);
  showTable(table, moves.flatMap(({ cards }) => cards));
  showNews(now, moves[0], game.rulings.length, state.you.seat);
  showOffers(now.offers);
  showQuestions(questions);
  coverSecret(cover && `${game.key} ${state.you.seat} ${cover}`);
  showSecret(secret);
  showRepairs(repairs);
  setText(byId("house-repairs").firstElementChild, repairsFor);
  byId("house-table").hidden = !table.length;
  byId("house-secret").hidden = !secret;
  byId("house-repairs").hidden = !repairs.length;
}
