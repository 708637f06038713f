// Choosing a game, naming the players, and going between that screen and the game.

import { follow, loadedAt, route } from "../addresses.js";
import { byId, onSubmit } from "../dom.js";
import { target } from "../evening/controls.js";
import { show, showPartsFor } from "../screens.js";
import { onChange, post, state } from "../server.js";
import { players, seatAgain, showFields } from "./players.js";

const form = byId("setup");
const chosen = () => form.elements.game.value;

/** On the first run, the question of the camera comes before the choice of a game. */
export function showSetup() {
  if (state.camera.asking && !state.game) return show("welcome");
  byId("back-to-game").hidden = !state.game;
  showChosen();
  show("setup");
}

function showChosen() {
  showPartsFor(chosen());
  showFields();
}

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

onSubmit(form, () => post(`start/${chosen()}`, { players: players(), plays_to: target(), ...settingsIn(form) }));

for (const button of document.querySelectorAll("[data-demo]")) button.addEventListener("click", () => post(`demo/${button.dataset.demo}`));

byId("new-game").addEventListener("click", () => {
  if (state.game && !state.game.demo) seatAgain(state.game.players.filter(({ seated }) => seated).map(({ name }) => name));
  showSetup();
});

byId("another-game").addEventListener("click", () => byId("new-game").click());
byId("back-to-game").addEventListener("click", () => show("game"));
byId("end-demo")?.addEventListener("click", () => post("end-demo"));

route("setup", showSetup);
route("welcome", showSetup);
route("game", () => (state.game ? show("game") : showSetup()));

onChange("game", (game, before) => {
  const { screen } = document.body.dataset;
  if (game && game.key !== before?.key) show("game");
  else if (!game && screen !== "past" && screen !== "records") showSetup();
  if (screen === "loading") follow(loadedAt);
});

onChange("camera", ({ asking }) => !asking && document.body.dataset.screen === "welcome" && showSetup());
