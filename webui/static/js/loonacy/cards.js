// Drawing cards.

import { el, named } from "../dom.js";

export const UNKNOWN = -1;

const faceIn = (faces, id) => faces.find((face) => face.id === id);

export const pictureName = (faces, id) => faceIn(faces, id)?.name ?? "an unknown picture";

export const cardName = (faces, card) => card.map((id) => pictureName(faces, id)).join(" and ");

/** If the picture's file is lost, its name shows in its place. */
export function drawPicture(faces, id, { linked = [], doubts = [] } = {}) {
  const face = faceIn(faces, id);
  const marks = [!face && "unknown", linked.includes(id) && "linked", doubts.includes(id) && "doubtful"];
  const picture = face ? el("img", { src: `/internal/album/${face.digest}`, alt: face.name, draggable: false }) : "?";
  return el("span", { class: ["face", ...marks.filter(Boolean)].join(" ") }, picture);
}

/** With `onclick` it is a button, and `key` then keeps the keyboard on it. */
export function drawCard(faces, card, { faulty = false, onclick, key, ...marks } = {}) {
  const role = onclick ? { type: "button", onclick, "data-key": key } : { role: "img" };
  const title = faulty ? "Marked as wrong" : card.some((id) => marks.doubts?.includes(id)) && "The camera is unsure";
  const properties = { class: faulty ? "playing-card faulty" : "playing-card", "aria-label": cardName(faces, card), ...(title && { title }), ...role };
  return el(onclick ? "button" : "span", properties, card.map((id) => drawPicture(faces, id, marks)));
}

export const drawBack = (number) => el("span", { class: "playing-card back", role: "img", "aria-label": `${number} face down` }, el("span", {}, String(number)));

/** Any elements as a labelled heap on the table. */
export function heap({ label, note, seat = null, series = false }, ...cards) {
  return el(
    "div",
    { class: "heap", ...(label && { role: "group", "aria-label": label }), ...(seat !== null && { "data-seat": seat }) },
    label && el("strong", { class: "heap-label" }, named(label)),
    el("div", { class: series ? "heap-cards series" : "heap-cards" }, cards),
    note && el("span", { class: "heap-note" }, note),
  );
}

/** A `Group` from the server. `onclick(place)` makes its cards buttons. */
function drawGroup(faces, group) {
  const { cards, face_down: faceDown, linked, faulty = [] } = group;
  const draw = (card, place) => drawCard(faces, card, { linked, faulty: faulty.includes(place) });
  return heap(group, faceDown > 0 && drawBack(faceDown), cards.map(draw), !cards.length && !faceDown && el("span", { class: "playing-card vacant" }));
}

export const diagram = ({ groups, faces }) => el("div", { class: "card-table diagram" }, groups.map((group) => drawGroup(faces, group)));
