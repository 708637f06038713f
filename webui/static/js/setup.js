// Choosing a game, naming the players, and going between that screen and the game.

import { follow, loadedAt, route } from "./addresses.js";
import { byId } from "./dom.js";
import { pageOf } from "./games.js";
import { show, showPartsFor } from "./screens.js";
import { onChange, post, state } from "./server.js";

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

/** With a field for each player that the game needs. No name that was typed is hidden. */
function showChosen() {
  showPartsFor(chosen());
  const shown = Math.max(seats().fewest, Math.min(2, seats().most), inputs.findLastIndex((input) => input.value) + 1);
  for (const input of inputs) input.parentElement.hidden = true;
  inputs.slice(0, shown).forEach(reveal);
}

byId("add-player").addEventListener("click", () => {
  const next = inputs.find((input) => input.parentElement.hidden);
  reveal(next);
  next.focus();
});

byId("games").addEventListener("change", showChosen);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const players = inputs.map((input) => input.value);
  byId("start").disabled = true;
  await post(`start/${chosen()}`, pageOf(chosen()).choices(form.elements, players));
  byId("start").disabled = false;
});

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
