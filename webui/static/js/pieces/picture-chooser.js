// Tapping in a card of a taught deck, a picture at a time.

import { el, refill, setText } from "../dom.js";
import { drawPicture, pictureName, UNKNOWN } from "./pictures.js";

const HINTS = ["Tap what the marked picture should be, or mark the other.", "Now the other picture.", "Tap its two pictures."];

/**
 * An element that calls `chose(card)` for each card that is tapped in. `card` has a null for each
 * picture that is wanted; with none, one tap replaces the picture in `slot`. `pictures` are offered first.
 */
export function pictureChooser(faces, { card = [null, null], slot: firstSlot = 0, pictures = [], unknown = "Not here" }, chose) {
  const [slots, hint, options] = [el("div", { class: "halves" }), el("p", { role: "status" }), el("div", { class: "pictures" })];
  let [chosen, slot, likely] = [[...card], firstSlot, pictures];

  function choose(id) {
    chosen[slot] = id;
    const whole = !chosen.includes(null) && chosen;
    if (whole) [chosen, likely] = [[...card], [...likely, ...whole]];
    mark(Math.max(0, chosen.indexOf(null)));
    if (whole) chose(whole);
  }

  function slotButton(id, place) {
    const label = `${place ? "Lower" : "Upper"} picture: ${id === null ? "not chosen" : pictureName(faces, id)}`;
    const properties = { type: "button", "aria-label": label, "aria-pressed": place === slot, "data-key": place, onclick: () => mark(place) };
    return el("button", properties, id === null ? el("span", { class: "face" }) : drawPicture(faces, id));
  }

  function option({ id, name }) {
    const isTaken = id !== UNKNOWN && chosen.some((other, place) => other === id && place !== slot);
    const properties = { type: "button", "aria-label": name, "data-key": id, disabled: isTaken ? "" : null, onclick: () => choose(id) };
    return el("button", properties, drawPicture(faces, id, { linked: id === UNKNOWN ? [] : likely }), el("bdi", { "aria-hidden": true }, name));
  }

  function mark(place) {
    slot = place;
    const inOrder = (a, b) => likely.includes(b.id) - likely.includes(a.id) || a.name.localeCompare(b.name, undefined, { numeric: true });
    setText(hint, HINTS[chosen.filter((id) => id === null).length]);
    refill(slots, chosen.map(slotButton));
    refill(options, [...faces.filter(({ dropped }) => !dropped).sort(inOrder), { id: UNKNOWN, name: unknown }].map(option));
  }

  mark(slot);
  return [card.length > 1 && el("div", { class: "chosen-card" }, slots, hint), options];
}
