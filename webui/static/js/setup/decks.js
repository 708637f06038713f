// Choosing the deck, and keeping a game abreast of changes to it.

import { byId, el, refill, setText } from "../dom.js";
import { get, onChange, post, state } from "../server.js";

const select = byId("card-deck");
let decks = [];

const chosen = () => decks.find(({ key }) => key === select.value);

function advise() {
  const deck = chosen();
  setText(byId("deck-advice"), deck?.builtIn ? "Tableside's own deck, to print. Teach it yours under Decks." : "");
  byId("needs-counts").hidden = !deck || deck.peopleConfirmed;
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

// Imported only then, since the remote has no Decks screen.
byId("confirm-counts").addEventListener("click", async () => (await import("../decks/index.js")).openDeck(select.value, "people"));

for (const [id, event] of [["games", "change"], ["new-game", "click"]]) byId(id).addEventListener(event, listDecks);

/** A pack's choice appears once an odd deck has been taught for it. */
async function listOddDecks() {
  const odd = await get("odd-decks");
  for (const choice of odd ? document.querySelectorAll("select[data-pack]") : []) {
    const [names, wanted] = [odd[choice.dataset.pack], choice.value];
    refill(choice, ["", ...names].map((name) => el("option", { value: name, selected: name === wanted ? "" : null }, name || "An ordinary deck")));
    choice.parentElement.hidden = !names.length;
  }
}

document.addEventListener("decks-changed", () => {
  listDecks();
  listOddDecks();
  if (state.scene?.deck) post("refresh-deck");
});

onChange("game", (game, before) => game?.key !== before?.key && state.scene?.deck && post("refresh-deck"));

listDecks();
listOddDecks();
