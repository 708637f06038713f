// Setting the referee's counts to what is really there.

import { byId, dialogWith, el, named, refill, setText } from "../dom.js";
import { state } from "../server.js";

let submit;

const { dialog } = dialogWith("card-counts", (fields) => submit(fields));

export const countField = (name, label, value) =>
  el("label", { class: "field" }, named(label), el("input", { name, type: "number", min: 0, value, required: "" }));

export const handFields = (hands) => state.game.players.map(({ name }, seat) => countField("hand", name, hands[seat]));

export function moverField() {
  const select = el("select", { name: "mover" }, state.game.players.map(({ name }, seat) => el("option", { value: seat }, name)));
  select.value = state.game.mover;
  return el("label", { class: "field" }, "Whose turn is it?", select);
}

export const numbersIn = (inputs) => [...inputs].map((input) => input.valueAsNumber);

/** `send(fields)` resolves to whether the counts were taken. */
export function askCounts(title, rows, send) {
  submit = send;
  setText(byId("card-counts-title"), title);
  refill(byId("card-count-rows"), rows);
  dialog.showModal();
}
