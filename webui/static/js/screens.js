// Which screen is up, and which game's parts are on it.

import { note } from "./addresses.js";
import { byId } from "./dom.js";
import { focusPart } from "./focus.js";
import { isHost, state } from "./server.js";

const NAMES = { welcome: "Welcome", setup: "Choose a game", lobby: "Take a seat", game: "The game", past: "Past games", records: "Records", decks: "Decks", training: "Training" };

/** An element with `data-in` shows only on the screens that it names. `address` lists the parts of its own. */
export function show(screen, address = [screen]) {
  const before = document.body.dataset.screen;
  if (isHost) note(address);
  document.body.dataset.screen = screen;
  if (screen === "game") showPartsFor(state.game.name);
  byId("demo-banner").hidden = !state.game?.demo;
  if (before === screen) return;
  scrollTo(0, 0);
  const main = document.querySelector("main");
  main.ariaLabel = NAMES[screen];
  if (before !== "loading") focusPart(main);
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
