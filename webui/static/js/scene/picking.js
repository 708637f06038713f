// The cards that this player has picked on the table, to move them.

import { state } from "../server.js";

let picks = [];

/** Each is `{ number, place, card }`. A pick lasts for as long as its card lies there. */
export function picked() {
  const liesThere = ({ number, place, card }) => String(state.scene.table.find((group) => group.number === number)?.cards[place]) === String(card);
  picks = picks.filter(liesThere);
  return picks;
}

export function pick(next) {
  picks = next;
  document.dispatchEvent(new Event("picked"));
}

export const isPicked = (number, place) => picked().some((one) => one.number === number && one.place === place);

export function toggle(number, place, card) {
  if (state.scene.picks_one) return pick(picked().length ? [] : [{ number, place, card }]);
  pick(isPicked(number, place) ? picks.filter((one) => one.number !== number || one.place !== place) : [...picks, { number, place, card }]);
}

export const usesPicks = (offer) => offer.asks.some(({ ask }) => ask === "AskPicked");

/** The offers that fit the moment: while cards are picked, those that use them, and otherwise the rest. */
export const fitting = (offers) => offers.filter((offer) => usesPicks(offer) === picked().length > 0);
