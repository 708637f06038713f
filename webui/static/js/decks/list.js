// The list of decks: making, renaming, deleting, exporting and importing them.

import { byId, count, dialogWith, el, named, onSubmit, refill, setText, toast } from "../dom.js";
import { once } from "../server.js";
import { ask, change, deckPath, query, told } from "./api.js";
import { openGallery } from "./gallery.js";
import { aim } from "./lens.js";
import { openMatch } from "./match.js";
import { showView, view } from "./screen.js";
import { onFilesChosen } from "./shared.js";

const form = byId("new-deck");
let useName;

const naming = dialogWith("deck-name", async (fields) => told(await useName(fields.name.value)));

function askName(why, suggested, use) {
  useName = use;
  setText(byId("deck-name-why"), why);
  naming.fields.name.value = suggested;
  naming.dialog.showModal();
  naming.fields.name.select();
}

async function forget({ key, name }) {
  if (confirm(`Delete the deck “${name}”? This cannot be undone, and the camera will no longer read any game that uses it.`)) {
    told(await change(deckPath(key, "/delete")));
  }
}

function facts({ pictures, picturesPerCard, builtIn, peopleConfirmed }) {
  const all = [count(pictures, "picture"), picturesPerCard === 1 && "one a card", builtIn && "built in", peopleConfirmed && "people counted"];
  return all.filter(Boolean).join(" · ");
}

function row(deck) {
  const { key, name } = deck;
  const button = (label, action) => el("button", { class: "small", onclick: once(action) }, label);
  const remove = !deck.builtIn && button("Delete", () => forget(deck));
  if (deck.problem) return el("li", {}, el("p", { class: "foul" }, deck.problem), el("div", { class: "buttons" }, remove));
  const rename = () => askName("", name, (newName) => change(deckPath(key, "/rename"), { name: newName }));
  return el(
    "li",
    {},
    el("h3", {}, named(name)),
    el("p", { class: "quiet" }, facts(deck)),
    el(
      "div",
      { class: "buttons" },
      button("Open", () => openGallery(key)),
      deck.pictures > 0 && button("Settle a match", () => openMatch(key)),
      !deck.builtIn && button("Rename", rename),
      remove,
      el("a", { href: `/internal/${deckPath(key, "/export")}`, download: "" }, "Export"),
    ),
  );
}

async function refresh() {
  refill(byId("deck-list"), (told(await ask("decks")) ?? []).map(row));
}

export function openList() {
  showView("list", "Decks", []);
  aim(null);
  return refresh();
}

document.addEventListener("decks-changed", () => view() === "list" && refresh());

onSubmit(form, async () => {
  const { name, pictures } = form.elements;
  const deck = told(await change("decks", { name: name.value, picturesPerCard: Number(pictures.value) }));
  if (deck && (await openGallery(deck.key))) form.reset();
});

onFilesChosen("import-deck", "deck-file", async ([chosen]) => {
  const send = (more) => change(`deck-file${query({ label: chosen.name, ...more })}`, chosen);
  const answer = await send();
  if (answer.needsName) askName(answer.error, "", (name) => send({ name }));
  else if (told(answer)) toast(`Imported ${answer.name}.`);
});
