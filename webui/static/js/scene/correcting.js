// Putting a misread card right, or putting it to the table.

import { el } from "../dom.js";
import { UNKNOWN } from "../pieces/pictures.js";
import { command, isHost, role, state } from "../server.js";
import { answer, askCard } from "./asking.js";

/** Where a group's card came from: as the group says, or else the latest move that shows it. */
export function originOf(group, place) {
  const placeIn = (cards) => cards.findIndex((card) => String(card) === String(group.cards[place]));
  const latest = state.scene.history.items.find(({ cards }) => cards && placeIn(cards.cards) >= 0)?.cards;
  return group.origins[place] ?? latest?.origins[placeIn(latest.cards)];
}

function teachButton() {
  const teach = async () => {
    answer();
    // Imported only now, since a phone has no Decks screen.
    (await import("../decks/index.js")).teachUnknown(state.scene.deck);
  };
  return el("button", { type: "button", class: "small", onclick: teach }, "Teach a new picture");
}

/** A card of two pictures starts as it was read, with the doubtful or the tapped `half` to be replaced. */
function asRead(read, doubts, half) {
  if (typeof read === "string") return { likely: doubts };
  const isOpen = (id) => id === UNKNOWN || doubts.includes(id);
  return { card: read.map((id) => (id === UNKNOWN ? null : id)), slot: read.some(isOpen) && !isOpen(read[half]) ? 1 - half : half };
}

export async function correct(read, { move, place, doubts }, half = 0) {
  const vote = el("input", { type: "checkbox" });
  const extras = isHost && [
    state.game.players.length > 1 && el("label", { class: "check" }, vote, "Put it to a vote"),
    role === "host" && state.scene.deck && read.includes(UNKNOWN) && teachButton(),
  ];
  const card = await askCard(state.scene, { title: "Which card is it really?", ...asRead(read, doubts, half) }, extras && el("div", { class: "buttons" }, extras));
  if (card && String(card) !== String(read)) await command("Identify", { move, place, card, vote: vote.checked });
}
