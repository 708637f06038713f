// The players' names. Those who have joined by phone are filled in as they come.

import { byId, el } from "../dom.js";
import { onChange, state } from "../server.js";

const inputs = [...byId("setup").elements.player];
const rowOf = (input) => input.parentElement;
const isSame = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
const typed = () => inputs.map(({ value }) => value).filter((name) => name.trim());
const seats = () => byId("games").querySelector(":checked").dataset;

export const players = () => inputs.filter((input) => !rowOf(input).hidden).map(({ value }) => value);

function reveal(input) {
  rowOf(input).hidden = false;
  byId("add-player").hidden = players().length >= seats().most;
}

function markPhones() {
  for (const input of inputs) rowOf(input).classList.toggle("has-phone", state.lobby?.some((name) => isSame(name, input.value)) ?? false);
}

/** Shows a field for each player that the game needs. No name that was typed is hidden, but in a game for one. */
export function showFields() {
  const shown = seats().most === "1" ? 1 : Math.max(seats().fewest, 2, inputs.findLastIndex((input) => input.value) + 1);
  for (const input of inputs) rowOf(input).hidden = true;
  inputs.slice(0, shown).forEach(reveal);
  markPhones();
}

function fill(names) {
  for (const [seat, input] of inputs.entries()) input.value = names[seat] ?? "";
  showFields();
}

const missingFrom = (names, others) => others.filter((other) => !names.some((name) => isSame(name, other)));

/** Fills in the last game's players, and then whoever has joined since. */
export const seatAgain = (names) => fill([...names, ...missingFrom(names, state.lobby)]);

function moveUp(seat) {
  const [above, input] = inputs.slice(seat - 1);
  [above.value, input.value] = [input.value, above.value];
  markPhones();
}

for (const [seat, input] of inputs.entries()) {
  const button = (sign, label, onclick) => el("button", { type: "button", class: "link", "aria-label": label, title: label, onclick }, sign);
  const remove = () => fill(inputs.filter((other) => other !== input).map(({ value }) => value));
  rowOf(input).append(button("↑", `Move seat ${seat + 1} up`, () => moveUp(seat)), button("×", `Empty seat ${seat + 1}`, remove));
  input.addEventListener("input", markPhones);
}

byId("add-player").addEventListener("click", () => {
  const next = inputs.find((input) => rowOf(input).hidden);
  reveal(next);
  next.focus();
});

onChange("lobby", (lobby, before) => {
  const gone = missingFrom(lobby, before ?? []);
  for (const input of inputs) if (gone.some((name) => isSame(name, input.value))) input.value = "";
  for (const name of missingFrom([...typed(), ...(before ?? [])], lobby)) {
    // Never into the field that the host is about to type in.
    const free = inputs.find((input) => !input.value && input !== document.activeElement);
    if (free) free.value = name;
    if (free && seats().most !== "1") inputs.slice(0, inputs.indexOf(free) + 1).forEach(reveal);
  }
  markPhones();
});
