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

const oddChoices = [...document.querySelectorAll("select[data-pack]")];

/** Every game of a pack shows the deck last chosen for any of them, if that is still there. */
function showRemembered() {
  for (const choice of oddChoices) {
    choice.value = localStorage.getItem(`oddDeck ${choice.dataset.pack}`) ?? "";
    if (choice.selectedIndex < 0) choice.value = "";
  }
}

for (const choice of oddChoices) {
  choice.addEventListener("change", () => {
    localStorage.setItem(`oddDeck ${choice.dataset.pack}`, choice.value);
    showRemembered();
  });
}

/** A pack's choice appears once an odd deck has been taught for it. */
async function listOddDecks() {
  const odd = await get("odd-decks");
  for (const choice of odd ? oddChoices : []) {
    const options = odd[choice.dataset.pack].map(({ name, ranks }) => el("option", { value: name, "data-ranks": ranks.join(" ") }, name));
    refill(choice, el("option", { value: "" }, "An ordinary deck"), options);
    choice.parentElement.hidden = !options.length;
  }
  showRemembered();
}

document.addEventListener("decks-changed", () => {
  listDecks();
  listOddDecks();
  if (state.scene?.deck) post("refresh-deck");
});

onChange("game", (game, before) => game?.key !== before?.key && state.scene?.deck && post("refresh-deck"));

listDecks();
listOddDecks();
