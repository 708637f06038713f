// One deck: teaching it, and its pictures.

import { byId, count, el, setText } from "../dom.js";
import { once } from "../server.js";
import { ask, change, deckPath, query, told } from "./api.js";
import { aim } from "./lens.js";
import { openMatch } from "./match.js";
import { packAdvice, showPack } from "./odd-pack.js";
import { showPeople } from "./people.js";
import { editPicture } from "./picture.js";
import { showView, view } from "./screen.js";
import { choice, thumbnail, tiler } from "./tiles.js";

let deck = null;

const showTiles = tiler(
  byId("deck-pictures"),
  (picture) => `${picture.snapshots[0]} ${picture.name}`,
  (picture) => {
    const people = el("span", { class: "quiet" }, `${picture.people} ${picture.people === 1 ? "person" : "people"}`);
    const face = deck.builtIn
      ? el("div", { class: "picture" }, thumbnail(picture), el("bdi", {}, picture.name), picture.people !== null && people)
      : choice(picture, () => editPicture(deck, picture.id));
    return { element: el("li", {}, face) };
  },
);

function advice() {
  if (deck.builtIn) return "This deck is built in. To change it, export it and import it under another name.";
  if (!deck.pictures) return "Each picture appears here as Tableside finds it.";
  if (deck.pack) return packAdvice(deck.pack);
  if (deck.progress.enough) return "Tableside has seen enough. Tap a picture to name, merge or split it, if you like.";
  if (deck.picturesPerCard === 1) return "Go on until every different card is here. Tap one to name, merge or split it.";
  return "Keep going: show some other cards.";
}

function render() {
  const { text, seen, expected, enough } = deck.progress;
  const bar = byId("taught").querySelector("progress");
  const ready = enough || (deck.picturesPerCard === 1 && !deck.pack && deck.pictures > 0);
  setText(byId("deck-progress"), deck.pictures ? text : "No pictures yet");
  setText(byId("teaching-advice"), advice());
  setText(byId("model-problem"), deck.modelProblem ?? "");
  byId("taught").dataset.enough = enough;
  bar.hidden = deck.builtIn || expected === null || enough;
  [bar.max, bar.value] = [expected || 1, seen];
  byId("teaching-done").hidden = deck.builtIn || !ready;
  byId("to-people").hidden = !enough || deck.peopleConfirmed || Boolean(deck.pack);
  byId("gallery-tabs").hidden = deck.builtIn;
  byId("match-with-deck").hidden = !deck.pictures;
  byId("undo-deck").hidden = !deck.undo;
  setText(byId("undo-deck"), `Undo ${deck.undo}`);
  for (const tab of byId("gallery-tabs").children) tab.setAttribute("aria-pressed", tab.value === view());
  showTiles(deck.gallery);
  showPack(deck);
  if (view() === "people") showPeople(deck);
}

async function learn(key, still, { label, file, unasked }) {
  const namedAfterFile = file && !byId("named-photos").hidden && byId("named-photos").control.checked;
  const hadEnough = deck.progress.enough;
  const name = namedAfterFile ? file.name.replace(/(.)\.[^.]*$/, "$1").slice(0, 100) : null;
  const taught = await change(deckPath(key, `/teach${query({ label })}`), { still, name, unasked });
  if (taught.error) return taught;
  const { pack, progress } = taught.deck;
  const { enough } = progress;
  const news = taught.new.length ? count(taught.new.length, "new picture") : "nothing new";
  const cards = count(taught.cards.length, "card");
  const more = pack?.next ? `Now the ${pack.next.title}.` : "Now show some others.";
  return {
    said: `${pack ? cards : `${cards}, ${news}`}. ${enough ? "That is enough." : more}`,
    outlines: { cards: taught.cards },
    finished: enough && !hadEnough, // Whatever is laid on the table next may be no lesson.
  };
}

const teaching = ({ key, picturesPerCard }) => ({
  views: ["pictures"],
  advice: "Spread a dozen cards face up, none touching, and take your hands away. Then do the same with others.",
  watchLabel: "Teach from the camera",
  inOrder: () => Boolean(deck.pack),
  namesPhotos: picturesPerCard === 1,
  use: (still, origin) => learn(key, still, origin),
});

function showTab(tab) {
  const name = deck.builtIn ? "pictures" : tab;
  showView(name, deck.name, [name, deck.key]);
  render();
}

/** `tab` is "pictures" or "people". Resolves to whether the deck could be opened. */
export async function openGallery(key, tab = "pictures") {
  const opened = told(await ask(deckPath(key)));
  if (!opened) return false;
  deck = opened;
  showTab(tab);
  aim(deck.builtIn ? null : teaching(deck));
  showPack(deck);
  return true;
}

document.addEventListener("decks-changed", ({ detail }) => {
  if (!deck || detail?.deck?.key !== deck.key) return;
  const before = deck;
  deck = detail.deck;
  const beginsAgain = deck.pack?.key !== before.pack?.key || (deck.pack?.next && !before.pack.next);
  if (beginsAgain && view() === "pictures") aim(teaching(deck)); // What it last said no longer holds.
  render();
});

byId("gallery-tabs").addEventListener("click", ({ target }) => target.value && showTab(target.value));
byId("to-people").addEventListener("click", () => showTab("people"));
byId("match-with-deck").addEventListener("click", () => openMatch(deck.key));
byId("undo-deck").addEventListener("click", once(async () => told(await change(deckPath(deck.key, "/undo")))));
