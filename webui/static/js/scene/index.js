// Drawing the scene that the game gives this viewer.

import "../board/index.js";
import "./history.js";
import "./panel.js";
import "./sound.js";
import { byId, el, refiller, setText } from "../dom.js";
import { onChange, state } from "../server.js";
import { correct, originOf } from "./correcting.js";
import { contents, footer, group, news, offerButton, row } from "./parts.js";
import { fitting, pick, picked } from "./picking.js";

const offerButtons = (offers) => offers.map((offer) => offerButton(offer));
const panel = (one) => el("div", { class: "panel", "data-tone": one.tone }, el("h3", {}, one.title), contents(one));
const ownButton = (label, onclick) => el("button", { "data-key": label, onclick }, label);

let hintsAsked = 0;
let lastCover = "";

function nextHint() {
  hintsAsked += 1;
  show();
}

function pickedButtons([{ number, place, card }, ...others]) {
  const origin = () => originOf(state.scene.table.find((one) => one.number === number), place);
  const misread = !others.length && origin() && ownButton("It is misread", () => correct(card, origin()));
  return [misread, ownButton(others.length ? "Leave them" : "Leave it", () => pick([]))];
}

const showTable = refiller(byId("cards"), (groups) => groups.map(group));
const showBadge = refiller(byId("badge"), (badge) => badge && row(badge, "badge"));
const showNews = refiller(byId("news"), news);
const showOffers = refiller(byId("offers"), (offers, picks, hasHints) => [offerButtons(offers), picks.length ? pickedButtons(picks) : hasHints && ownButton("Hint", nextHint)]);
const showFooter = refiller(byId("footer"), footer);
const showQuestions = refiller(byId("questions"), (questions) => questions.map(panel));
const showSecret = refiller(byId("secret").lastElementChild, (secret) => secret && panel(secret));
const showRepairs = refiller(byId("repairs").lastElementChild, offerButtons);
const showMenus = refiller(byId("menus"), offerButtons);

/** So that a phone left face up on the table gives nothing new away. */
function coverSecret(cover) {
  if (cover !== lastCover) byId("secret").open = !cover;
  lastCover = cover;
}

function show() {
  const { now, table, board, secret, cover, questions, repairs, repairs_for: repairsFor, menus, hints, faces, history } = state.scene;
  const { key, players } = state.game;
  const [picks, hint] = [picked(), hintsAsked > 0 && hints[(hintsAsked - 1) % hints.length]];
  // What else the parts are drawn from.
  const rest = [key, faces, players.map(({ name }) => name), history.items.map(({ cards }) => cards?.cards).filter((cards) => cards?.length)];
  Object.assign(byId("now").dataset, { tone: now.tone ?? "", seat: now.seat ?? "" });
  setText(byId("headline"), picks.length ? "Where to?" : now.title);
  showTable(table.map((one) => (hint?.groups?.includes(one.number) ? { ...one, lit: true } : one)), picks, rest);
  showBadge(now.badge, rest);
  showNews({ ...now, offers: [], footer: [] }, rest);
  showOffers(fitting(now.offers), picks, hints.length > 0, key);
  showFooter({ footer: now.footer, small_print: now.small_print }, rest);
  setText(byId("hint"), hint?.text ?? "");
  showQuestions(questions, rest);
  coverSecret(cover && `${key} ${state.you.seat} ${cover}`);
  showSecret(secret, rest);
  showRepairs(repairs);
  showMenus(menus);
  setText(byId("repairs").firstElementChild, repairsFor);
  byId("now").classList.toggle("by-board", board !== null);
  for (const [id, isShown] of Object.entries({ now: now.title, cards: table.length, secret, repairs: repairs.length })) byId(id).hidden = !isShown;
  // With `:has()` on the body instead, any change would have the whole page styled again.
  document.body.classList.toggle("refereeing", Boolean(now.title));
  document.body.classList.toggle("racing", document.querySelector("button.huge") !== null);
}

document.addEventListener("picked", () => state.scene && show());

onChange(["game", "scene", "you"], (game, before) => {
  if (game?.revision !== before?.revision) hintsAsked = 0;
  if (game?.key !== before?.key || game?.mover !== before?.mover) pick([]);
  if (game) show();
});
