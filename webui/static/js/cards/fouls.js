// Showing a foul, and putting it to the table.

import { el } from "../dom.js";
import { state, tap } from "../server.js";

/** For games with the command `ChallengeFoul`. */
export function disputeButton(move) {
  const isOpen = move.fouls.length > 0 && !state.game.rulings.some((ruling) => ruling.move === move.id && ruling.challenge.includes("ChallengeFoul"));
  const onclick = tap("ChallengeFoul", { move: move.id, by: state.you.seat });
  return isOpen && el("button", { class: "small", "data-key": `dispute-${move.id}`, onclick }, "That was no foul");
}

export const foulNotes = (move, ...buttons) => [move.fouls.map(({ text }) => el("p", { class: "foul" }, text)), el("div", { class: "buttons" }, buttons)];
