// What the Decks and Training screens share.

import { byId, setText } from "../dom.js";
import { show } from "../screens.js";
import { state } from "../server.js";
import { showSetup } from "../setup/index.js";

/** Shows and leaves a screen whose back button returns to the game, if it was opened from there. */
export function sideScreen(name) {
  let cameFrom = "setup";
  return {
    open(title, address) {
      if (document.body.dataset.screen !== name) cameFrom = document.body.dataset.screen;
      setText(byId(`${name}-title`), title);
      setText(byId(`leave-${name}`), cameFrom === "game" ? "Back to the game" : "Back to setup");
      show(name, [name, ...address]);
    },
    goBack: () => (cameFrom === "game" && state.game ? show("game") : showSetup()),
  };
}

export const confirmTableIsBack = () => confirm("The camera is about to score the game again. Is the table back as it was?");

/** Makes a button open a hidden file input, and calls `use(files)` with what is chosen. */
export function onFilesChosen(buttonId, inputId, use) {
  const input = byId(inputId);
  byId(buttonId).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = ""; // Or the same file could not be chosen twice running.
    if (files.length) use(files);
  });
}
