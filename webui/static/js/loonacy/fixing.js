// Putting a misread card right, or putting it to the table.

import { el } from "../dom.js";
import { command, isHost, state } from "../server.js";
import { drawCard, UNKNOWN } from "./cards.js";
import { cardGame } from "./current.js";
import { closePicker, pickCard } from "./picker.js";

function teachButton() {
  const teach = async () => {
    closePicker();
    // Imported only now, since a phone has no Decks screen.
    (await import("../decks/index.js")).teachUnknown(cardGame().deck.key);
  };
  return el("button", { type: "button", class: "small", onclick: teach }, "Teach a new picture");
}

/** `move` is one of the game's `moves`. A phone may fill in what was unread; the rest takes a vote. */
export async function fixCard(move, place, tapped = 0) {
  const read = move.cards[place];
  const isOpen = (id) => id === UNKNOWN || move.doubts.includes(id);
  const vote = el("input", { type: "checkbox" });
  const extras = isHost && [
    state.game.players.length > 1 && el("label", { class: "check" }, vote, "Put it to a vote"),
    read.includes(UNKNOWN) && teachButton(),
  ];
  const slot = read.some(isOpen) && !isOpen(read[tapped]) ? 1 - tapped : tapped;
  const card = await pickCard("What does this card show?", { card: read.map((id) => (id === UNKNOWN ? null : id)), slot, extras });
  if (!card || String(card) === String(read)) return;
  const overrules = isHost ? vote.checked : state.game.winners !== null || !read.every((id) => isOpen(id) || card.includes(id));
  const details = { move: move.id, place, card };
  await (overrules ? command("ChallengeCard", { ...details, by: state.you.seat }) : command("Correct", details));
}

/** One of a move's cards, which a tap corrects. */
export function fixableCard(move, place, marks = {}) {
  const fix = ({ target, currentTarget }) => fixCard(move, place, Number(currentTarget.lastChild.contains(target)));
  return drawCard(cardGame().faces, move.cards[place], { doubts: move.doubts, key: `${move.id}-${place}`, onclick: fix, ...marks });
}
