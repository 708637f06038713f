// Coming to the Decks screen and leaving it. While it is up, the camera scores nothing.

import { guard } from "../addresses.js";
import { byId } from "../dom.js";
import { state } from "../server.js";
import { ask } from "./api.js";
import { confirmTableIsBack, sideScreen } from "./shared.js";

const REMIND_MS = 2000;
const screen = byId("decks");
const side = sideScreen("decks");
let cardsShown = false;
let pausedByUs = false;
let lastPause = Promise.resolve();

const isUp = () => document.body.dataset.screen === "decks";

/** "list", "pictures", "people", "match" or "check"; null on another screen. */
export const view = () => (isUp() ? screen.dataset.view : null);

function pause(paused) {
  pausedByUs = paused;
  lastPause = lastPause.then(() => ask("pause", { paused }));
}

// Tableside may have been restarted, or another tab may have begun a game or ended the pause.
setInterval(() => (isUp() || pausedByUs) && pause(isUp()), REMIND_MS);

/** An element with `data-views` shows only in the views that it names. */
export function showView(name, title, address) {
  if (!isUp()) {
    cardsShown = false;
    pause(true);
  }
  screen.dataset.view = name;
  side.open(title, address);
}

export function noteCardsShown() {
  cardsShown = true;
}

function mayLeave() {
  const watched = state.game && !state.game.winners && state.camera.mode === "camera";
  if (watched && cardsShown && !confirmTableIsBack()) return false;
  pause(false);
  return true;
}

guard("decks", mayLeave);

for (const id of ["leave-decks", "teaching-done", "people-done"]) byId(id).addEventListener("click", () => mayLeave() && side.goBack());
