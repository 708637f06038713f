// Settling whether two cards match.

import { byId, el, refill, toast } from "../dom.js";
import { once } from "../server.js";
import { ask, deckPath, told } from "./api.js";
import { aim, lookAgain } from "./lens.js";
import { showView, view } from "./screen.js";
import { thumbnail } from "./tiles.js";
import { teachUnknownIn } from "./unknown.js";

const box = byId("match-ruling");
const decks = byId("match-deck");
let builtIn = new Set();
let last = null;

function showRuling(ruling) {
  const shared = (picture) => el("figure", { class: "picture" }, thumbnail(picture), el("figcaption", {}, el("bdi", {}, picture.name)));
  const verdict = { true: "Match!", false: "No match", null: "Cannot tell" }[ruling?.match];
  last = ruling;
  box.dataset.match = ruling?.match;
  box.classList.remove("outdated");
  byId("match-teach").hidden = !ruling?.unknown || builtIn.has(decks.value);
  if (!ruling) refill(box, el("p", { class: "quiet" }, "The ruling appears here."));
  else refill(box, el("h3", {}, verdict), ruling.doubt && el("p", {}, ruling.doubt), el("div", { class: "shared" }, ruling.shared.map(shared)));
}

async function settle(still) {
  const key = decks.value;
  const ruling = await ask(deckPath(key, "/match"), { still });
  if (key === decks.value) showRuling(ruling.error ? null : ruling);
  return ruling.error ? ruling : { said: "", outlines: ruling.outlines };
}

const task = {
  views: ["match"],
  advice: "Lay two cards face up and apart, or show two piles.",
  watchLabel: "Watch with the camera",
  eager: true,
  use: settle,
  outdated: (is) => box.classList.toggle("outdated", is && last !== null),
};

/** With the deck of this key, or else the first that has pictures. */
export async function openMatch(key) {
  const usable = told(await ask("decks"))?.filter((deck) => deck.pictures);
  if (!usable?.length) return usable && toast("Teach a deck first.");
  builtIn = new Set(usable.filter((deck) => deck.builtIn).map((deck) => deck.key));
  refill(decks, usable.map((deck) => el("option", { value: deck.key }, deck.name)));
  if (usable.some((deck) => deck.key === key)) decks.value = key;
  showView("match", "Settle a match", ["match", decks.value]);
  showRuling(null);
  aim(task);
}

const settleAgain = () => last && view() === "match" && lookAgain(last.still);

decks.addEventListener("change", settleAgain);
document.addEventListener("decks-changed", settleAgain);
byId("match-teach").addEventListener("click", once(() => teachUnknownIn(decks.value, last.still)));
