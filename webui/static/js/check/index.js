// Check cards: settling a question about a few cards, with no game. For the shared screen only.

import { ask } from "../decks/api.js";
import { aim, lookAgain } from "../decks/lens.js";
import { showView } from "../decks/screen.js";
import { byId, count, el, refill } from "../dom.js";
import { askCards } from "../scene/asking.js";
import { settingsIn } from "../setup/index.js";
import { drawRow } from "./row.js";

const MOST_CARDS = 52;
const KINDS = Object.fromEntries([...byId("check-kinds").children].map(({ value, dataset }) => [value, JSON.parse(dataset.about)]));

const screen = byId("check");
const box = byId("check-finding");
let [kind] = Object.keys(KINDS);
let cards = [];
let still = null; // that the cards were read from
let asked = null; // Only the answer to the latest question is shown.

const deckChoice = () => screen.querySelector(`[data-pack="${KINDS[kind].pack}"]`);

/** Undefined for an ordinary deck, which has them all. */
const ranks = () => deckChoice().selectedOptions[0]?.dataset.ranks?.split(" ").map(Number);

async function show(next = cards) {
  cards = next;
  refill(byId("check-cards"), drawRow(cards, { ...KINDS[kind], ranks: ranks() }, show));
  for (const part of screen.querySelectorAll("[data-if-first]")) part.hidden = !cards[0]?.card.startsWith(part.dataset.ifFirst);
  byId("check-reverse").hidden = cards.length < 2 || !KINDS[kind].roles.length;
  byId("check-clear").hidden = !cards.length;
  const mine = ask("check/rule", { check: { kind, cards: cards.map(({ card }) => card), ranks: ranks(), ...settingsIn(screen.querySelector(`[data-kinds="${kind}"]`)) } });
  asked = mine;
  const { good = null, title = "Cannot tell", reason, doubt, error } = await mine;
  if (mine !== asked) return;
  box.dataset.good = good;
  box.classList.remove("outdated");
  refill(box, el("h3", {}, title), el("p", {}, error ?? reason), doubt && el("p", { class: "foul" }, doubt));
}

async function read(key) {
  const { pack } = KINDS[kind];
  const deck = deckChoice().value;
  const seen = await ask("check/read", { still: key, pack, deck });
  if (seen.error) return seen;
  if (pack !== KINDS[kind].pack) return { said: "" };
  // An empty table must not wipe out cards that were tapped in.
  if (seen.cards.length || still) {
    still = key;
    await show(seen.cards);
  }
  return { said: seen.cards.length ? `${count(seen.cards.length, "card")} read. Tap one to put it right.` : "No card can be read there.", outlines: seen.outlines };
}

function choose(next) {
  const samePack = KINDS[next].pack === KINDS[kind].pack;
  kind = next;
  for (const button of byId("check-kinds").children) button.setAttribute("aria-pressed", button.value === kind);
  for (const part of screen.querySelectorAll("[data-kinds]")) part.hidden = !part.dataset.kinds.split(" ").includes(kind);
  if (!samePack) [cards, still] = [[], null];
  show();
  const outdated = (is) => box.classList.toggle("outdated", is && still !== null);
  aim({ views: ["check"], advice: KINDS[kind].advice, watchLabel: "Watch with the camera", eager: !cards.length, use: read, outdated });
}

function byHand(next) {
  still = null;
  show(next);
}

export function openCheck() {
  showView("check", "Check these cards", ["check"]);
  [cards, still] = [[], null];
  choose(kind);
}

byId("open-check").addEventListener("click", openCheck);
for (const button of byId("check-kinds").children) button.addEventListener("click", () => choose(button.value));
byId("check-pick").addEventListener("click", async () => {
  const picked = await askCards({ ...KINDS[kind], ranks: ranks() }, { title: KINDS[kind].picking, most: MOST_CARDS, chosen: cards.map(({ card }) => card) });
  if (picked) byHand(picked.map((card) => ({ card, guess: card })));
});
byId("check-reverse").addEventListener("click", () => show(cards.toReversed()));
byId("check-clear").addEventListener("click", () => byHand([]));
screen.addEventListener("change", ({ target }) => (target.dataset.pack && still ? lookAgain(still) : show()));
