// Naming the players, and going between that screen and the game.

import { byId } from "./dom.js";
import { onChange, post, state } from "./server.js";

const form = byId("setup");
const inputs = [...form.elements.player];

function show(screen) {
  document.body.dataset.screen = screen;
  byId("back-to-game").hidden = !state.game;
  byId("demo-banner").hidden = !state.game?.demo;
}

function reveal(input) {
  input.parentElement.hidden = false;
  byId("add-player").hidden = input === inputs.at(-1);
}

byId("add-player").addEventListener("click", () => {
  const next = inputs.find((input) => input.parentElement.hidden);
  reveal(next);
  next.focus();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const points = Number(form.elements.themePoints.value);
  const players = inputs.map((input) => input.value);
  post("game", { players, themes: points > 0, theme_points: points || 3 });
});

byId("new-game").addEventListener("click", () => {
  if (!state.game.demo) {
    state.game.players.forEach(({ name }, seat) => {
      inputs[seat].value = name;
      reveal(inputs[seat]);
    });
  }
  show("setup");
});

byId("back-to-game").addEventListener("click", () => show("game"));
byId("start-demo").addEventListener("click", () => post("demo"));
byId("end-demo").addEventListener("click", () => post("demo/end"));

onChange("game", (game, before) => {
  if (!game || game.key !== before?.key) show(game ? "game" : "setup");
});
