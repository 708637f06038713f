// Checking one example: a tap on a square or a card, and a tap on what it really is.

import { ARROWS } from "../arrows.js";
import { byId, dialogWith, el, refill, setText } from "../dom.js";
import { once } from "../server.js";
import { LIES, NO_LETTER, labelled } from "./labelled.js";
import { change, onSubject, subject } from "./subject.js";

const { dialog } = dialogWith("example", () => false);
const view = byId("example-view");
const AIM_STEP = 0.03;
const aim = el("button", { type: "button", class: "aim", "aria-label": "Add a card: aim with the arrow keys, then press Enter", onclick: () => addCard(aimedAt), onkeydown: moveAim });
let aimedAt = [0.5, 0.5];
let id = null;
let chosen = null; // a square, or a card's corners

const example = () => subject.examples.find((one) => one.id === id);

export function checkExample(wanted) {
  [id, chosen] = [wanted, null];
  if (example() && !dialog.open) dialog.showModal();
  draw();
}

function choose(what) {
  chosen = what;
  draw();
}

function fix(details) {
  const asked = { [example().rows ? "square" : "corners"]: chosen, ...details };
  chosen = null;
  change(`/examples/${id}/fix`, asked);
}

const onPicture = (point) => point.map((share) => Math.min(1, Math.max(0, share)));

function addCard(point) {
  const [x, y] = onPicture(point);
  change(`/examples/${id}/card`, { x, y });
}

function moveAim(event) {
  if (!ARROWS[event.key]) return;
  event.preventDefault();
  aimedAt = onPicture(aimedAt.map((share, axis) => share + AIM_STEP * ARROWS[event.key][axis]));
  [aim.style.left, aim.style.top] = aimedAt.map((share) => `${100 * share}%`);
}

function keys({ rows }) {
  const key = (label, details, look = "small") => {
    const button = el("button", { type: "button", class: look, onclick: () => chosen && fix(details) }, label);
    button.disabled = !chosen;
    return button;
  };
  if (!rows) return [LIES.map((label, lie) => key(label, { lie })), key("Not a card", { lie: null })];
  const letters = [...subject.alphabet].map((symbol) => key(symbol, { symbol }, "tile"));
  return [letters, Object.entries(NO_LETTER).map(([symbol, label]) => key(label, { symbol }))];
}

/** The picture stays when only its labels change, so that the dialog does not jump. */
function showLabelled(shown) {
  const fresh = labelled(shown, chosen, choose);
  const box = view.firstElementChild;
  if (box?.firstElementChild.src !== fresh.firstElementChild.src) {
    if (!shown.rows) fresh.firstElementChild.after(aim);
    return refill(view, fresh);
  }
  const key = document.activeElement.dataset.key;
  box.lastElementChild.replaceWith(fresh.lastElementChild);
  if (key) box.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

function draw() {
  const shown = example();
  if (!shown) return dialog.close();
  const advice = shown.rows ? "Tap a square whose label is wrong." : "Tap the middle of a card that has no outline, or an outline that is wrong.";
  setText(byId("example-advice"), chosen ? "What is it really?" : (shown.problem ?? advice));
  showLabelled(shown);
  refill(byId("example-keys"), keys(shown));
  byId("next-example").disabled = subject.examples.length < 2;
}

const nextId = () => subject.examples[(subject.examples.indexOf(example()) + 1) % subject.examples.length].id;

onSubject(() => dialog.open && draw());

view.addEventListener("click", ({ target, clientX, clientY, detail }) => {
  if (!target.matches("svg") || detail > 1) return;
  if (chosen) return choose(null);
  const { left, top, width, height } = target.getBoundingClientRect();
  addCard([(clientX - left) / width, (clientY - top) / height]);
});

dialog.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
  if (chosen && example().rows && !ctrlKey && !metaKey && /^[\p{L}*.?]$/u.test(key)) fix({ symbol: key });
});

byId("next-example").addEventListener("click", () => checkExample(nextId()));

byId("drop-example").addEventListener("click", once(() => {
  const dropped = id;
  checkExample(nextId());
  change(`/examples/${dropped}/drop`);
}));
