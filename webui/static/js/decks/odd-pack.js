// Teaching an odd pack of playing cards or Uno cards, which is laid out a sheet at a time.

import { byId, el, refill, setText } from "../dom.js";
import { drawCard } from "../pieces/cards.js";
import { view } from "./screen.js";

const choice = byId("pack-order");
let deck = null;

/** The pack that the deck is being taught as, if any. */
export const chosenPack = () => deck?.packs.find(({ key }) => key === choice.value);

function render() {
  const pack = chosenPack();
  const next = pack?.next;
  const done = "Games can use it now. Train it, in a few minutes, and fanned cards are read too.";
  setText(byId("sheet-title"), !pack ? "" : next ? `Lay out the ${next.title} like this` : "That is the whole pack");
  setText(byId("sheet-note"), !pack ? "" : next ? pack.note : done);
  refill(byId("sheet"), (next?.rows ?? []).map((row) => el("div", {}, row.map((card) => drawCard(card)))));
  byId("train-pack").href = `#training/deck/${encodeURIComponent(deck.key)}`;
  byId("train-pack").hidden = !pack || Boolean(next);
  byId("lens-advice").hidden = Boolean(pack) && view() === "pictures";
  byId("named-photos").hidden = Boolean(pack) || deck.picturesPerCard !== 1;
}

export function showPack(now) {
  if (now.key !== deck?.key) {
    const option = ({ key, title }) => el("option", { value: key }, title);
    refill(choice, [{ key: "", title: "picture cards, in any order" }, ...now.packs].map(option));
    choice.value = now.packs.find(({ followed }) => followed)?.key ?? "";
  }
  deck = now;
  byId("odd-pack").hidden = !deck.packs.length;
  render();
}

choice.addEventListener("change", render);
