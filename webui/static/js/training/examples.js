// The gallery of examples, and exchanging them with Ultralytics.

import { query } from "../decks/api.js";
import { onFilesChosen } from "../decks/shared.js";
import { byId, count, el, refiller, setText, toast } from "../dom.js";
import { once } from "../server.js";
import { checkExample } from "./fixing.js";
import { labelled } from "./labelled.js";
import { change, onSubject, pathOf, subject } from "./subject.js";

const ORIGINS = { game: "Game", alphabet: "Alphabet", teaching: "Teaching", photo: "Photo", imported: "Imported" };

function entry(example) {
  const day = new Date(example.made).toLocaleDateString([], { day: "numeric", month: "short" });
  const caption = `${ORIGINS[example.origin]} · ${count(example.count, example.rows ? "tile" : "card")}`;
  const open = el("button", { "aria-label": `Check: ${caption}`, "data-key": example.id, title: example.id, onclick: () => checkExample(example.id) }, labelled(example));
  return el("li", {}, open, caption, el("p", { class: "quiet" }, day), example.problem && el("p", { class: "foul" }, example.problem));
}

const showGallery = refiller(byId("examples"), (examples) => examples.map(entry));

onSubject(({ examples, megabytes, most, key, learnsFromExamples }) => {
  for (const id of ["adding-examples", "import-dataset", "import-detector"]) byId(id).hidden = !learnsFromExamples;
  setText(byId("examples-title"), count(examples.length, "example"));
  const ofExamples = examples.length ? `Open one to fix or drop it. They take ${megabytes} MB.` : "Each turn that the camera sees is kept here.";
  const advice = learnsFromExamples ? ofExamples : "A pack learns from the cards in its gallery, under Decks. Its teaching photos only test it.";
  const cap = `Past ${most.examples} or ${most.megabytes} MB, the oldest go.`;
  setText(byId("examples-note"), `${advice} They stay on this computer, and phones never see them. ${cap}`);
  showGallery(examples, key);
});

byId("drop-examples").addEventListener("click", () => confirm(`Drop every example of “${subject.name}”? This cannot be undone.`) && change("/drop-all"));

// It is fetched, so that a refusal is shown and not saved as a file.
byId("export-dataset").addEventListener("click", once(async () => {
  const name = `${subject.name} YOLO.zip`;
  const response = await fetch(`/internal/${pathOf(subject, "/dataset")}`).catch(() => null);
  if (!response?.ok) return toast((await response?.json())?.error ?? "That did not get through.");
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}));

for (const what of ["dataset", "detector"]) {
  onFilesChosen(`import-${what}`, `${what}-file`, async ([file]) => {
    const button = byId(`import-${what}`);
    button.disabled = true;
    const answer = await change(`/${what}${query({ label: file.name })}`, file);
    if (answer) toast(answer.said ?? answer.report.verdict);
    button.disabled = false;
  });
}
