// The Training screen, for the shared screen only: coming to it, and its list.

import { guard, route } from "../addresses.js";
import { ask, told } from "../decks/api.js";
import { sideScreen } from "../decks/shared.js";
import { byId, count, el, named, onSubmit, refill } from "../dom.js";
import { once } from "../server.js";
import { putCameraAway } from "./adding.js";
import "./examples.js";
import "./model.js";
import { onSubject, pathOf, setSubject, subject } from "./subject.js";

const screen = byId("training");
const form = byId("new-tile-set");
const side = sideScreen("training");

function showPart(part, title, ...address) {
  screen.dataset.part = part;
  side.open(title, address);
}

function open(answer) {
  if (!told(answer)) return;
  byId("examples-added").replaceChildren();
  setSubject(answer);
  showPart("subject", answer.name, answer.kind, answer.key);
  scrollTo(0, 0);
}

function row(one) {
  const facts = [one.kind === "deck" ? "Deck" : "Tiles", count(one.examples, "example"), one.running ? "Training now." : one.inUse];
  const button = el("button", { class: "small", "aria-label": `Open ${one.name}`, onclick: once(async () => open(await ask(pathOf(one)))) }, "Open");
  return el("li", {}, el("div", {}, el("h3", {}, named(one.name)), el("p", { class: "quiet" }, facts.join(" · "))), button);
}

async function openList() {
  const subjects = putCameraAway() && told(await ask("training"));
  if (!subjects) return;
  setSubject(null);
  refill(byId("subjects"), subjects.map(row));
  showPart("list", "Train the camera");
}

onSubject(({ kind }) => (screen.dataset.kind = kind));

for (const id of ["open-training", "all-subjects"]) byId(id).addEventListener("click", once(openList));

function mayLeave() {
  if (!putCameraAway()) return false;
  setSubject(null);
  return true;
}

route("training", async (kind, key) => (["deck", "tiles"].includes(kind) ? open(await ask(pathOf({ kind, key }))) : openList()));
guard("training", mayLeave);

byId("leave-training").addEventListener("click", () => mayLeave() && side.goBack());

const setsChanged = (key) => document.dispatchEvent(new CustomEvent("tile-sets-changed", { detail: { key } }));

onSubmit(form, async () => {
  const made = await ask("training/tile-sets", Object.fromEntries(new FormData(form)));
  open(made);
  if (made.error) return;
  form.reset();
  setsChanged(made.key);
});

byId("delete-tile-set").addEventListener("click", async () => {
  if (!confirm(`Delete “${subject.name}”, with its examples and models? This cannot be undone.`)) return;
  if (!told(await ask(pathOf(subject, "/delete"), {}))) return;
  setsChanged();
  openList();
});
