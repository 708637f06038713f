// Playing cards and Uno cards, which go by their names.

import { el } from "../dom.js";

export const UNKNOWN = "?";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };
// The variation selector keeps a phone from drawing them as emoji.
const SUITS = { S: ["♠\uFE0E", "spades"], H: ["♥\uFE0E", "hearts"], D: ["♦\uFE0E", "diamonds"], C: ["♣\uFE0E", "clubs"] };
const UNO_MARKS = { skip: "⊘", reverse: "⇄", draw2: "+2", draw4: "+4" };
const UNO_WORDS = { draw2: "draw two", draw4: "draw four" };

const PACKS = {
  standard: Object.keys(SUITS).map((suit) => RANKS.map((rank) => rank + suit)),
  uno: [...["red", "yellow", "green", "blue"].map((colour) => [..."0123456789", "skip", "reverse", "draw2"].map((mark) => `${colour}-${mark}`)), ["wild", "wild-draw4"]],
};

/** A pack's cards, in rows. Playing cards may have only some `ranks`, from 1 for aces. */
export const rowsOf = (pack, ranks) => PACKS[pack].map((row) => (pack === "standard" && ranks ? ranks.map((rank) => row[rank - 1]) : row));

function looks(card) {
  if (card === UNKNOWN) return { kind: "unread", index: "?", middle: "?", name: "unread card" };
  if (card.at(-1) in SUITS) {
    const [rank, [pip, suit]] = [card.slice(0, -1), SUITS[card.at(-1)]];
    return { kind: suit, index: rank, under: pip, middle: pip, name: `${RANK_WORDS[rank] ?? rank} of ${suit}` };
  }
  const [colour, mark = ""] = card.split("-");
  const index = UNO_MARKS[mark] ?? (mark || "W");
  // The colour's initial is for those who cannot tell it by sight.
  return { kind: `uno ${colour}`, index, under: colour === "wild" ? "" : colour[0].toUpperCase(), middle: index, name: `${colour} ${UNO_WORDS[mark] ?? mark}`.trim() };
}

export const cardName = (card) => looks(card).name;

/** What goes on and in a card's element. */
export function indexedCard(card) {
  const { kind, index, under, middle, name } = looks(card);
  return { name, kind: `indexed ${kind}`, children: [el("span", { class: "index" }, index, el("small", {}, under)), el("span", { class: "middle" }, middle)] };
}
