// Confirming how many people each picture shows.

import { byId, el, setText, toast } from "../dom.js";
import { once } from "../server.js";
import { ask, deckPath, edit } from "./api.js";
import { view } from "./screen.js";
import { markable, tiler } from "./tiles.js";

const MOST_PEOPLE = 99;
const proposals = new Map(); // the figures found in a thumbnail, by its address
let deck = null;
let tiles = [];
let counting = false;
let byHand = false; // since a count failed

const proposed = (picture) => proposals.get(picture.snapshots[0]);

function peopleIn(picture) {
  if (picture.peopleConfirmed) return picture.people;
  return proposed(picture)?.length ?? picture.people ?? (byHand ? 0 : null);
}

function tile({ id, name, snapshots }) {
  const { element: image, mark } = markable(snapshots[0]);
  const number = el("input", { type: "number", min: 0, max: MOST_PEOPLE, placeholder: "?", "aria-label": `People in ${name}` });
  let unsaved = 0;
  let typing = false;

  async function correct(people) {
    typing = false;
    if (Number.isNaN(people)) return render();
    number.value = Math.max(0, Math.min(MOST_PEOPLE, Math.round(people)));
    unsaved += 1;
    await edit(deck.key, "ConfirmPeople", { counts: { [id]: number.valueAsNumber } });
    unsaved -= 1;
    render();
  }

  const step = (by, sign, label) =>
    el("button", { class: "small", "aria-label": `${label} in ${name}`, onclick: () => correct(Number(number.value) + by) }, sign);
  number.addEventListener("input", () => (typing = true));
  number.addEventListener("change", () => correct(number.valueAsNumber));
  const stepper = el("div", { class: "stepper" }, step(-1, "−", "One fewer"), number, step(1, "+", "One more"));
  const turn = el("button", { class: "turn", "aria-label": `Turn ${name}`, onclick: once(() => edit(deck.key, "Turn", { id })) }, "↻");
  const element = el("li", { class: "picture" }, image, turn, el("bdi", {}, name), stepper);

  function update(picture) {
    mark(proposed(picture) ?? []);
    element.dataset.confirmed = picture.peopleConfirmed;
    if (!unsaved && !typing) number.value = peopleIn(picture) ?? "";
  }
  return { element, update, id, number };
}

const showTiles = tiler(byId("deck-people"), (picture) => `${picture.snapshots[0]} ${picture.name}`, tile);

function words(counted) {
  if (!deck.pictures) return ["No pictures yet", "Teach the deck first."];
  if (deck.peopleConfirmed) return ["Every count is confirmed", "This deck is ready for a game that counts people."];
  if (byHand) return ["Count the people yourself", "Press + for each person. Animals, robots and things are nobody."];
  if (counted === deck.pictures) {
    return ["Are these counts right?", "Each ring is a person: animals, robots and things are nobody. Turn a picture that is upside down, and it is counted again."];
  }
  return ["Counting people", `${counted} of ${deck.pictures} pictures so far. You can correct them meanwhile.`];
}

function render() {
  tiles = showTiles(deck.gallery);
  for (const [place, each] of tiles.entries()) each.update(deck.gallery[place]);
  const counted = deck.gallery.filter((picture) => peopleIn(picture) !== null).length;
  const [heading, advice] = words(counted);
  setText(byId("people-progress"), heading);
  setText(byId("people-advice"), advice);
  byId("counted").dataset.enough = deck.peopleConfirmed;
  byId("confirm-people").hidden = deck.peopleConfirmed || !deck.pictures;
  byId("confirm-people").disabled = counted < deck.pictures;
  byId("people-done").hidden = !deck.peopleConfirmed;
}

/** One picture at a time, so that the counts fill in and the rest of the page stays quick. */
async function propose() {
  if (counting) return;
  counting = true;
  while (view() === "people") {
    const next = deck.gallery.find((picture) => !picture.peopleConfirmed && !proposed(picture));
    if (!next) break;
    const { figures, error } = await ask(deckPath(deck.key, `/pictures/${next.id}/people`));
    if (figures) proposals.set(next.snapshots[0], figures);
    byHand = !figures;
    render();
    if (error) {
      toast(error);
      break;
    }
  }
  counting = false;
}

export function showPeople(shown) {
  deck = shown;
  render();
  propose();
}

// What is confirmed is what is on the screen, with any correction that is still on its way.
const confirmAll = () => edit(deck.key, "ConfirmPeople", { counts: Object.fromEntries(tiles.map(({ id, number }) => [id, number.valueAsNumber])) });

byId("confirm-people").addEventListener("click", once(confirmAll));
