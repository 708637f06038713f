// The panel that a button opens.

import { byId, dialogWith, refiller, setText } from "../dom.js";
import { onChange, state } from "../server.js";
import { showFilm } from "./film.js";
import { offersIn } from "./offers.js";
import { contents } from "./parts.js";

const { dialog } = dialogWith("panel", () => true);
const showContents = refiller(byId("panel-contents"), contents);
let shown;

function show(panel) {
  shown = panel;
  setText(byId("panel-title"), panel.title);
  showContents(panel, state.game.key);
}

document.addEventListener("open-panel", ({ detail: panel }) => {
  show(panel);
  dialog.showModal();
  showFilm(panel.film);
});

dialog.addEventListener("done", () => shown.stays_open || dialog.close());

onChange(["scene", "game"], (scene) => {
  if (!dialog.open || !shown.stays_open) return;
  const latest = offersIn(scene).find(({ panel }) => panel?.title === shown.title);
  if (latest && !state.game.dispute) show(latest.panel);
  else dialog.close();
});
