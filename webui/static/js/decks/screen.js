// Coming to the Decks screen and leaving it. While it is up, the camera scores nothing.

import { guard } from "../addresses.js";
import { byId, setText } from "../dom.js";
import { show } from "../screens.js";
import { state } from "../server.js";
import { showSetup } from "../setup/index.js";
import { ask } from "./api.js";

const REMIND_MS = 2000;
const screen = byId("decks");
let cameFrom = "setup";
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
    cameFrom = document.body.dataset.screen;
    cardsShown = false;
    pause(true);
  }
  screen.dataset.view = name;
  setText(byId("decks-title"), title);
  setText(byId("leave-decks"), cameFrom === "game" ? "Back to the game" : "Back to setup");
  show("decks", ["decks", ...address]);
}

export function noteCardsShown() {
  cardsShown = true;
}

function mayLeave() {
  const watched = state.game && !state.game.winners && state.camera.mode === "camera";
  const warning = "The camera is about to score the game again. Is the table back as it was?";
  if (watched && cardsShown && !confirm(warning)) return false;
  pause(false);
  return true;
}

guard("decks", mayLeave);

function leave() {
  if (!mayLeave()) return;
  if (cameFrom === "game" && state.game) show("game");
  else showSetup();
}

for (const id of ["leave-decks", "teaching-done", "people-done"]) byId(id).addEventListener("click", leave);
