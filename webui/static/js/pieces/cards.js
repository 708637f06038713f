// Drawing cards of either kind, alone and in groups.

import { el, named } from "../dom.js";
import { indexedCard } from "./indexed.js";
import { pictureCard } from "./pictures.js";

/** With `onclick` it is a button, and `key` keeps the keyboard on it. A taught card needs its deck's `faces`. */
export function drawCard(card, { marked, faulty, picked, onclick, key = card, ...look } = {}) {
  const { name, kind, title, children } = typeof card === "string" ? indexedCard(card) : pictureCard(card, look);
  const role = onclick ? { type: "button", onclick, "data-key": key, "aria-pressed": picked } : { role: "img" };
  const classes = ["playing-card", kind, marked && "marked", faulty && "faulty"].filter(Boolean).join(" ");
  const tip = faulty ? "Marked as wrong" : marked ? "Marked as right" : title || null;
  return el(onclick ? "button" : "span", { class: classes, "aria-label": name, title: tip, ...role }, children);
}

function drawBack(number, { name = `${number} face down`, ...button } = {}) {
  const role = button.onclick ? { type: "button", ...button } : { role: "img" };
  return el(button.onclick ? "button" : "span", { class: `playing-card ${number ? "back" : "vacant"}`, "aria-label": name, ...role }, number > 0 && String(number));
}

/** `tapOf(card, place)` makes a card a button, `back` does so for those face down, and `slots` follow the cards. */
export function drawGroup(group, faces, { tapOf = () => ({}), back, slots = [] } = {}) {
  const { label, cards, note, seat, face_down: faceDown, fanned, series, marked, faulty, linked, lit, colour, origins } = group;
  const draw = (card, place) =>
    drawCard(card, { faces, linked, doubts: origins[place]?.doubts, marked: marked.includes(place), faulty: faulty.includes(place), ...tapOf(card, place) });
  const isVacant = !faceDown && !cards.length && !slots.length;
  return el(
    "div",
    { class: lit ? "heap lit" : "heap", "data-seat": seat, "data-colour": colour, ...(label && { role: "group", "aria-label": label }) },
    label && el("strong", { class: "heap-label" }, named(label)),
    el(
      "div",
      { class: series ? "heap-cards series" : "heap-cards" },
      faceDown > 0 || back ? drawBack(faceDown, back) : isVacant && el("span", { class: "playing-card vacant" }),
      fanned && cards.length ? el("div", { class: "fan" }, cards.map(draw)) : cards.map(draw),
      slots,
    ),
    note && el("span", { class: "heap-note" }, note),
  );
}

export const cardDiagram = ({ groups, faces }) => groups.length > 0 && el("div", { class: "card-table diagram" }, groups.map((group) => drawGroup(group, faces)));
