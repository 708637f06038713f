// Drawing playing cards and Uno cards, which go by their names.

import { el, named } from "../dom.js";

export const UNKNOWN = "?";

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const RANK_WORDS = { A: "ace", J: "jack", Q: "queen", K: "king" };
// The variation selector keeps a phone from drawing them as emoji.
const SUITS = { S: ["♠\uFE0E", "spades"], H: ["♥\uFE0E", "hearts"], D: ["♦\uFE0E", "diamonds"], C: ["♣\uFE0E", "clubs"] };
const UNO_MARKS = { skip: "⊘", reverse: "⇄", draw2: "+2", draw4: "+4" };
const UNO_WORDS = { draw2: "draw two", draw4: "draw four" };

/** Each pack's cards, in rows. */
export const PACKS = {
  standard: Object.keys(SUITS).map((suit) => RANKS.map((rank) => rank + suit)),
  uno: [...["red", "yellow", "green", "blue"].map((colour) => [..."0123456789", "skip", "reverse", "draw2"].map((mark) => `${colour}-${mark}`)), ["wild", "wild-draw4"]],
};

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

/** With `onclick` it is a button. */
export function drawCard(card, { marked, faulty, onclick, key } = {}) {
  const { kind, index, under, middle, name } = looks(card);
  const classes = ["playing-card indexed", kind, marked && "marked", faulty && "faulty"].filter(Boolean).join(" ");
  const role = onclick ? { type: "button", onclick, "data-key": key ?? card } : { role: "img" };
  return el(
    onclick ? "button" : "span",
    { class: classes, "aria-label": name, ...((faulty || marked) && { title: faulty ? "Marked as wrong" : "Marked as right" }), ...role },
    el("span", { class: "index" }, index, el("small", {}, under)),
    el("span", { class: "middle" }, middle),
  );
}

const drawBack = (number) => el("span", { class: "playing-card back", role: "img", "aria-label": `${number} face down` }, String(number));

/** A group of a scene. `tapOf(card)` gives a card's click listener, if it has one. */
export function drawGroup({ label, cards, note, seat, face_down: backs, fanned, marked, faulty, colour }, tapOf = () => null) {
  const faces = cards.map((card, place) => drawCard(card, { marked: marked.includes(place), faulty: faulty.includes(place), onclick: tapOf(card) }));
  return el(
    "div",
    { class: "heap", ...(label && { role: "group", "aria-label": label }), ...(seat !== null && { "data-seat": seat }), ...(colour && { "data-colour": colour }) },
    label && el("span", { class: "heap-label" }, named(label)),
    el(
      "div",
      { class: "heap-cards" },
      backs > 0 && drawBack(backs),
      fanned && cards.length ? el("div", { class: "fan" }, faces) : faces,
      !backs && !cards.length && el("span", { class: "playing-card vacant" }),
    ),
    note && el("span", { class: "heap-note" }, note),
  );
}

export const diagram = (groups) => (groups.length ? el("div", { class: "card-table diagram" }, groups.map((group) => drawGroup(group))) : null);
