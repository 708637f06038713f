// Drawing the scene that a house game gives this viewer.

import { disputeButton, foulNotes } from "../cards/fouls.js";
import { byId, el, named, refiller, setText } from "../dom.js";
import { once, post, state } from "../server.js";
import { answersTo, tinted } from "./asking.js";
import { drawGroup } from "./cards.js";
import { fixerOf, missedButton } from "./fixing.js";

const WEIGHTS = { huge: "primary huge", primary: "primary", plain: "", small: "small" };

/** It goes at the revision that it was offered at, so a move made meanwhile is not made twice. */
async function take({ deed, asks }) {
  const { name, revision } = state.game;
  const answers = await answersTo(state[name].pack, asks);
  if (!answers) return;
  const command = deed.fields ? { ...deed, fields: { ...deed.fields, ...answers } } : { ...deed, ...answers };
  await post("command", { revision, command });
}

function offerButton(offer) {
  const key = offer.label.replace(/\W/gu, (letter) => letter.codePointAt(0));
  const pressed = offer.pressed && { "aria-pressed": true };
  return el("button", { class: WEIGHTS[offer.weight], "data-key": key, ...tinted(offer), ...pressed, onclick: once(() => take(offer)) }, named(offer.label));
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
