// Choosing a game, naming the players, and going between that screen and the game.

import { follow, loadedAt, route } from "../addresses.js";
import { byId, onSubmit } from "../dom.js";
import { show, showPartsFor } from "../screens.js";
import { onChange, post, state } from "../server.js";

const form = byId("setup");
const inputs = [...form.elements.player];
const chosen = () => form.elements.game.value;

export function showSetup() {
  byId("back-to-game").hidden = !state.game;
  showChosen();
  show("setup");
}

const seats = () => byId("games").querySelector(":checked").dataset;

function reveal(input) {
  input.parentElement.hidden = false;
  byId("add-player").hidden = inputs.filter((other) => !other.parentElement.hidden).length >= seats().most;
}

/** With a field for each player that the game needs. No name that was typed is hidden, but in a game for one. */
function showChosen() {
  showPartsFor(chosen());
  const shown = seats().most === "1" ? 1 : Math.max(seats().fewest, 2, inputs.findLastIndex((input) => input.value) + 1);
  for (const input of inputs) input.parentElement.hidden = true;
  inputs.slice(0, shown).forEach(reveal);
}

byId("add-player").addEventListener("click", () => {
  const next = inputs.find((input) => input.parentElement.hidden);
  reveal(next);
  next.focus();
});

byId("games").addEventListener("change", showChosen);

/** By field. Boxes that share a name and have values make a list. */
export function settingsIn(part) {
  const all = {};
  for (const input of part.querySelectorAll("[data-setting]:enabled")) {
    const { type, value, checked, dataset } = input;
    if (type === "checkbox") all[dataset.setting] = input.hasAttribute("value") ? [...(all[dataset.setting] ?? []), ...(checked ? [value] : [])] : checked;
    else all[dataset.setting] = type === "number" ? input.valueAsNumber : "json" in dataset ? JSON.parse(value) : value;
  }
  return all;
}

onSubmit(form, () => post(`start/${chosen()}`, { players: inputs.filter((input) => !input.parentElement.hidden).map((input) => input.value), ...settingsIn(form) }));

form.addEventListener("click", ({ target }) => target.dataset.demo && post(`demo/${target.dataset.demo}`));

byId("new-game").addEventListener("click", () => {
  if (state.game && !state.game.demo) {
    const players = state.game.players.filter(({ seated }) => seated);
    for (const [seat, input] of inputs.entries()) input.value = players[seat]?.name ?? "";
  }
  showSetup();
});

byId("back-to-game").addEventListener("click", () => show("game"));
byId("end-demo").addEventListener("click", () => post("end-demo"));

route("setup", showSetup);
route("game", () => (state.game ? show("game") : showSetup()));

onChange("game", (game, before) => {
  const { screen } = document.body.dataset;
  if (game && game.key !== before?.key) show("game");
  else if (!game && screen !== "past") showSetup();
  if (screen === "loading") follow(loadedAt);
});
