// Tapping in a card, a picture at a time.

import { byId, dialogWith, el, refill, setText } from "../dom.js";
import { drawPicture, pictureName, UNKNOWN } from "./cards.js";
import { cardGame } from "./current.js";

const { dialog } = dialogWith("card-picker", () => true);

let asking = null;

function answer(pictures) {
  const asked = asking;
  asking = null;
  dialog.close();
  asked?.resolve(pictures);
}

// The event comes late, by when the next question may be up.
dialog.addEventListener("close", () => dialog.open || answer(null));

function choose(id) {
  const { chosen, slot } = asking;
  chosen[slot] = id;
  if (!chosen.includes(null)) return answer(chosen);
  asking.slot = chosen.indexOf(null);
  show();
}

function slotButton(id, slot) {
  const { faces } = cardGame();
  const pick = () => {
    asking.slot = slot;
    show();
  };
  const label = `${slot ? "Lower" : "Upper"} picture: ${id === null ? "not chosen" : pictureName(faces, id)}`;
  const properties = { type: "button", "aria-label": label, "aria-pressed": slot === asking.slot, "data-key": `slot-${slot}`, onclick: pick };
  return el("button", properties, id === null ? el("span", { class: "face" }) : drawPicture(faces, id));
}

function show() {
  const { faces } = cardGame();
  const { chosen, slot, first } = asking;
  const offered = faces.filter(({ dropped }) => !dropped).sort((a, b) => first.includes(b.id) - first.includes(a.id) || a.name.localeCompare(b.name, undefined, { numeric: true }));
  const option = ({ id, name }) => {
    const button = el("button", { type: "button", "aria-label": name, "data-key": id, onclick: () => choose(id) }, drawPicture(faces, id, { linked: first }), el("bdi", { "aria-hidden": true }, name));
    button.disabled = id !== UNKNOWN && chosen.some((other, place) => other === id && place !== slot);
    return button;
  };
  const blanks = chosen.filter((id) => id === null).length;
  const hints = ["Tap what the marked picture should be, or mark the other.", chosen.length > 1 ? "Now the other picture." : "Tap the picture.", "Tap its two pictures."];
  setText(byId("picker-hint"), hints[blanks]);
  byId("picked").hidden = chosen.length === 1;
  refill(byId("picked"), chosen.map(slotButton));
  refill(byId("picker-faces"), [...offered, { id: UNKNOWN, name: "Not here" }].map(option));
}

function ask(title, chosen, { slot = 0, first = [], extras = [] }) {
  asking?.resolve(null);
  return new Promise((resolve) => {
    asking = { chosen, slot, first, resolve };
    setText(byId("card-picker-title"), title);
    refill(byId("picker-extras"), extras);
    show();
    if (!dialog.open) dialog.showModal();
    dialog.scrollTo(0, 0);
  });
}

/**
 * Resolves to a card, or to null if the dialog is closed. Given a `card`, one tap replaces its
 * picture in `slot`. The pictures in `first` are offered first, and `extras` are more controls.
 */
export const pickCard = (title, { card = [null, null], ...options } = {}) => ask(title, [...card], options);

export const closePicker = () => answer(null);
