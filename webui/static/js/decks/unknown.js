// Teaching the unknown pictures of one still, on the spot.

import { byId, count, dialogWith, refill, setText, toast } from "../dom.js";
import { once } from "../server.js";
import { ask, change, deckPath, told } from "./api.js";
import { choice, markable } from "./tiles.js";

let found = null; // the deck, the still, and how many of its pictures are unknown
let place = 0;
let teaching = false;

const { dialog, fields } = dialogWith("unknown-picture", () =>
  teach({ name: fields.name.value.trim() || null, people: fields.people.value === "" ? null : fields.people.valueAsNumber }),
);

async function offer() {
  if (place >= found.unknown) return dialog.close();
  const path = `stills/${found.still}/unknown/${place}`;
  const { element, mark } = markable(`/internal/${path}`, "The unknown picture");
  const left = found.unknown - place - 1;
  refill(byId("unknown-crop"), element);
  refill(byId("known-after-all").querySelector(".choices"), found.deck.gallery.map((known) => choice(known, once(() => teach({ sameAs: known.id })))));
  setText(byId("unknown-left"), left ? `${count(left, "other unknown picture")} in view.` : "");
  byId("known-after-all").open = false;
  fields.name.value = fields.people.value = "";
  if (!dialog.open) dialog.showModal();
  const { figures } = await ask(`${path}/people`);
  if (!figures || !element.isConnected) return; // The count can be typed, or left for later.
  mark(figures);
  fields.people.value ||= figures.length;
}

async function teach(details) {
  if (teaching) return;
  teaching = true;
  const { deck, still } = found;
  if (told(await change(deckPath(deck.key, "/teach-unknown"), { still, place, ...details }))) {
    // Another card in view may show the same picture, and is known now.
    const again = told(await ask(deckPath(deck.key, "/find-unknown"), { still }));
    if (again && again.unknown >= found.unknown) place += 1;
    found = again ?? { unknown: 0 };
    if (dialog.open) offer();
  }
  teaching = false;
}

export async function teachUnknownIn(key, still) {
  const answer = told(await ask(deckPath(key, "/find-unknown"), { still }));
  if (!answer) return;
  [found, place] = [answer, 0];
  if (found.unknown) offer();
  else toast("No unknown picture is in view. Show the card whole and face up.");
}

byId("skip-unknown").addEventListener("click", once(() => {
  place += 1;
  offer();
}));
