// Choosing the deck, and keeping a game abreast of changes to it.

import { openDeck } from "../decks/index.js";
import { byId, el, refill, setText } from "../dom.js";
import { get, post } from "../server.js";
import { cardGame } from "./current.js";
import { onCardGame } from "./game.js";

const select = byId("setup").elements.cardDeck;
let decks = [];

const chosen = () => decks.find(({ key }) => key === select.value);

function advise() {
  const deck = chosen();
  setText(byId("deck-advice"), deck?.builtIn ? "Tableside's own deck, to print. Teach it yours under Decks." : "");
  byId("peace-needs-counts").hidden = !deck || deck.peopleConfirmed;
}

async function listDecks() {
  const known = new Set(decks.map(({ key }) => key));
  decks = ((await get("decks")) ?? decks).filter(({ problem, picturesPerCard }) => !problem && picturesPerCard === 2);
  // A deck that has just been taught is the one to play with.
  const taught = known.size > 0 && decks.find(({ key }) => !known.has(key));
  const wanted = taught ? taught.key : select.value || localStorage.getItem("deck");
  refill(select, decks.map(({ key, name }) => el("option", { value: key }, name)));
  if (decks.some(({ key }) => key === wanted)) select.value = wanted;
  advise();
}

select.addEventListener("change", () => {
  localStorage.setItem("deck", select.value);
  advise();
});

byId("confirm-counts").addEventListener("click", () => openDeck(select.value, "people"));

for (const [id, event] of [["games", "change"], ["new-game", "click"]]) byId(id).addEventListener(event, listDecks);

document.addEventListener("decks-changed", () => {
  listDecks();
  if (cardGame()) post("refresh-deck");
});

let refreshed;

onCardGame(null, (_, { key }) => {
  if (key !== refreshed) post("refresh-deck");
  refreshed = key;
});

listDecks();
