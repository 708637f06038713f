// Putting a misread or missed card right, or putting it to the table.

import { el } from "../dom.js";
import { command, isHost, once, state } from "../server.js";
import { askCard } from "./asking.js";
import { drawCard, UNKNOWN } from "./cards.js";

const own = () => state[state.game.name];

/** A phone may settle what is in doubt. The rest takes a vote. */
async function fixCard(move, place) {
  const read = move.cards[place];
  const vote = el("input", { type: "checkbox" });
  const extras = isHost && el("label", { class: "check" }, vote, "Put it to a vote");
  const card = await askCard(own().pack, { title: "Which card is it really?" }, move.guesses, extras);
  if (!card || card === read) return;
  const inDoubt = state.game.winners === null && (read === UNKNOWN || own().surplus.includes(read));
  const details = { move: move.id, place, card };
  await ((isHost ? vote.checked : !inDoubt) ? command("ChallengeCard", { ...details, by: state.you.seat }) : command("Correct", details));
}

export const moveCard = (move, place) => drawCard(move.cards[place], { key: `${move.id}-${place}`, onclick: () => fixCard(move, place) });

/** For a card on the table, which is put right in the latest move that has it. */
export function fixerOf(card) {
  const latest = () => own().moves.find(({ cards }) => cards.includes(card));
  return latest() && (() => latest() && fixCard(latest(), latest().cards.indexOf(card)));
}

export function missedButton(move) {
  const insert = async () => {
    const card = await askCard(own().pack, { title: "Which card went down just before it?" });
    if (card) command("Missed", { move: move.id, card });
  };
  return isHost && move.mayFollowMissed && el("button", { class: "small", onclick: once(insert) }, "A card was missed before it");
}
