// Teaching an odd pack of playing cards or Uno cards, which is laid out a sheet at a time.

import { byId, el, refill, setText } from "../dom.js";
import { drawCard } from "../pieces/cards.js";
import { change, deckPath, told } from "./api.js";
import { view } from "./screen.js";

const choice = byId("pack-order");
let deck = null;

function note({ pack, readsCorners }) {
  if (pack.next) return pack.note;
  return readsCorners ? "It is trained, so fanned cards are read too." : "Games can use it now. Train it, in a few minutes, and fanned cards are read too.";
}

/** What the gallery says of a pack. */
export function packAdvice({ next, lacks }) {
  if (lacks) return `It lacks ${lacks}. Correct a wrong name here, or lay out all the ${next.title} again.`;
  if (next) return `Next, the ${next.title}. Check the names so far, and tap a card to correct one.`;
  return "Check the names. Tap a card to correct one, or to remove it and teach it again.";
}

export function showPack(now) {
  if (now.key !== deck?.key) {
    const option = ({ key, title }) => el("option", { value: key }, title);
    refill(choice, [{ key: "", title: "picture cards, in any order" }, ...now.orders].map(option));
  }
  deck = now;
  const { pack } = deck;
  const next = pack?.next;
  choice.value = pack?.key ?? "";
  byId("odd-pack").hidden = !deck.orders.length;
  byId("decks").dataset.pack = !pack ? "none" : next ? "begun" : "whole";
  setText(byId("sheet-title"), !pack ? "" : next ? `Lay out the ${next.title} like this` : "That is the whole pack");
  setText(byId("sheet-note"), pack ? note(deck) : "");
  refill(byId("sheet"), (next?.rows ?? []).map((row) => el("div", {}, row.map((card) => drawCard(card)))));
  byId("train-pack").href = `#training/deck/${encodeURIComponent(deck.key)}`;
  byId("train-pack").hidden = !pack || Boolean(next) || deck.readsCorners;
  if (view() !== "pictures") return;
  byId("lens-advice").hidden = Boolean(pack);
  byId("named-photos").hidden = Boolean(pack) || deck.picturesPerCard !== 1;
}

choice.addEventListener("change", async () => {
  if (!told(await change(deckPath(deck.key, "/order"), { order: choice.value || null }))) showPack(deck);
});
