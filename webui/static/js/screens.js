// Which screen is up, and which game's parts are on it.

import { byId } from "./dom.js";
import { state } from "./server.js";

/** An element with `data-in` shows only on the screens that it names. */
export function show(screen) {
  if (document.body.dataset.screen !== screen) scrollTo(0, 0);
  document.body.dataset.screen = screen;
  if (screen === "game") showPartsFor(state.game.name);
  byId("demo-banner").hidden = !state.game?.demo;
}

/** An element with `data-for` shows only for the games that it names. */
export function showPartsFor(game) {
  document.body.dataset.game = game;
  for (const part of document.querySelectorAll("[data-for]")) {
    const elsewhere = part.classList.toggle("elsewhere", !part.dataset.for.split(" ").includes(game));
    // Another game's empty field must not hold up the form.
    if (part instanceof HTMLFieldSetElement) part.disabled = elsewhere;
  }
}
