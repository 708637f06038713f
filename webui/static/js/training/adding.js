// Adding examples from the camera or from photos, and the alphabet to lay out for them.

import { ask, query } from "../decks/api.js";
import { confirmTableIsBack, onFilesChosen } from "../decks/shared.js";
import { byId, el, listed, refill, setText } from "../dom.js";
import { face } from "../pieces/tiles.js";
import { onChange, once, state } from "../server.js";
import { attempt, change, onSubject, pathOf, subject } from "./subject.js";

const LOOK_MS = 250;
const view = byId("training-view");
const alphabet = byId("change-alphabet");
let looking = null; // the preview's timer, while the camera is kept from the game

onSubject(() => {
  if (subject.kind !== "tiles") return;
  const square = (letter) => el("span", { class: letter === "." ? "" : "tile" }, letter !== "." && face(letter));
  refill(byId("alphabet-layout"), subject.layout.map((row) => [...row].map(square)));
  byId("alphabet-layout").style.setProperty("--cols", [...subject.layout[0]].length);
  setText(byId("unseen-letters"), subject.unseen && subject.examples.length ? `No example shows ${listed([...subject.unseen])} yet.` : "");
  if (!alphabet.contains(document.activeElement)) alphabet.elements.alphabet.value = subject.alphabet;
});

alphabet.addEventListener("submit", (event) => {
  event.preventDefault();
  change("/alphabet", { alphabet: alphabet.elements.alphabet.value });
});

function tell({ error, said }) {
  byId("examples-added").append(el("li", { class: error ? "foul" : "quiet" }, error ?? said));
}

onFilesChosen("add-examples", "example-photos", async (files) => {
  byId("examples-added").replaceChildren();
  const path = pathOf(subject);
  for (const file of files) {
    // The user may have gone on to another set meanwhile.
    if (subject && pathOf(subject) === path) tell(await attempt(`/photo${query({ label: file.name })}`, file));
  }
});

byId("take-example").addEventListener("click", once(async () => {
  byId("examples-added").replaceChildren();
  tell(await attempt("/camera", {}));
}));

function look(on) {
  clearInterval(looking);
  looking = on ? setInterval(refreshView, LOOK_MS) : null;
  ask("pause", { paused: on });
  showCamera();
}

function refreshView() {
  if (document.body.dataset.screen !== "training") look(false);
  else if (view.complete) view.src = `/internal/picture?n=${Date.now()}`;
}

function showCamera() {
  view.hidden = byId("take-example").hidden = !looking;
  byId("training-camera").hidden = !looking && state.camera?.mode !== "camera";
  setText(byId("training-camera"), looking ? "Give the camera back" : "Use the camera");
}

/** False if the user would rather clear the table first. */
export function putCameraAway() {
  if (!looking) return true;
  const watched = state.game && !state.game.winners;
  if (watched && !confirmTableIsBack()) return false;
  look(false);
  return true;
}

byId("training-camera").addEventListener("click", () => (looking ? putCameraAway() : look(true)));
onChange("camera", showCamera);

const showShutter = () => byId("take-example").scrollIntoView({ block: "nearest" });
new ResizeObserver(() => looking && showShutter()).observe(view);
