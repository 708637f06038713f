// The cards being checked, each of which can be corrected, moved or removed.

import { el } from "../dom.js";
import { drawCard } from "../pieces/cards.js";
import { cardName, UNKNOWN } from "../pieces/indexed.js";
import { askCard } from "../scene/asking.js";

/** `cards` are `{ card, guess }`. `changed` is given what they become. */
export function drawRow(cards, { pack, ranks, roles: [first = "", others = "", last = ""] }, changed) {
  return cards.map(({ card, guess }, place) => {
    async function correct() {
      const right = await askCard({ pack, ranks }, { title: "Which card is it really?", likely: card === UNKNOWN && guess !== UNKNOWN ? [guess] : [] });
      if (right) changed(cards.with(place, { card: right }));
    }
    const swapped = (other) => cards.with(place, cards[other]).with(other, cards[place]);
    const tool = (sign, label, result) =>
      el("button", { class: "small", "aria-label": label, title: label, "data-key": sign + place, ...(result ? { onclick: () => changed(result) } : { disabled: "" }) }, sign);
    const name = cardName(card);
    return el(
      "li",
      {},
      el("span", { class: "quiet" }, (place === cards.length - 1 && last) || (place ? others : first)),
      drawCard(card, { onclick: correct, key: place }),
      el(
        "div",
        {},
        tool("‹", `Move the ${name} earlier`, place > 0 && swapped(place - 1)),
        tool("×", `Remove the ${name}`, cards.toSpliced(place, 1)),
        tool("›", `Move the ${name} later`, place < cards.length - 1 && swapped(place + 1)),
      ),
    );
  });
}
