// Rummy.

import { disputeButton, foulNotes } from "../cards/fouls.js";
import { byId, count, el, named, refiller, setText } from "../dom.js";
import { actsFor, command, nameOf, once, state, tap } from "../server.js";
import { cardName, drawBack, drawCard, heap, UNKNOWN } from "./cards.js";
import { askCounts, handFields, moverField, numbersIn } from "./counting.js";
import { fixCard } from "./fixing.js";
import { onCardGame, registerCardGame } from "./game.js";
import { closePicker, pickCard } from "./picker.js";

/** The table's cards that are about to be moved, by their places among all of them. */
let chosen = [];
let chosenIn;

const button = (label, onclick, kind = "") => el("button", { type: "button", class: kind, "data-key": label, onclick }, label);
const mayPlay = () => state.game.mover !== null && actsFor(state.game.mover);
const isUnseen = (card) => card.every((id) => id === UNKNOWN);

function announce({ seat, text, fouls }) {
  if (fouls.length) return fouls[0].text;
  if (text.startsWith("discarded")) return state.game.mover !== null && `${nameOf(state.game.mover)}'s turn`;
  return text.startsWith("laid a") && `${nameOf(seat)} ${text}`;
}

registerCardGame("rummy", {
  playerNote: (seat) => `${count(Math.max(0, state.rummy.hands[seat]), "card")} in hand`,
  standsAs: "Whoever holds the fewest cards",
  moveExtras: disputeButton,
  announce,
});

/** The melds, each as its cards' places among all the table's. */
function places() {
  let next = 0;
  return state.rummy.melds.map(({ cards }) => cards.map(() => next++));
}

/** Takes the chosen cards out, and puts `cards` in the meld of that number: a new one, if there is none. */
function arrange(number, cards) {
  const all = state.rummy.melds.flatMap((meld) => meld.cards);
  const melds = places().map((meld) => meld.filter((place) => !chosen.includes(place)).map((place) => all[place]));
  melds[number] = [...(melds[number] ?? []), ...(cards ?? chosen.map((place) => all[place]))];
  return command("ArrangeTable", { melds });
}

/** As `pickCard`, with the cards that the player is known to hold one tap away. */
async function pickHeld(title, { laid = [], first = [], extras = [] } = {}) {
  const { faces, held } = state.rummy;
  let tapped = null;
  const take = (card) => () => {
    tapped = card;
    closePicker();
  };
  const offers = held.filter((card) => !laid.includes(card)).map((card) => drawCard(faces, card, { onclick: take(card) }));
  return (await pickCard(title, { first, extras: [offers.length > 0 && el("div", { class: "heap-cards" }, offers), extras] })) ?? tapped;
}

async function layCards(number) {
  const { key } = state.game;
  const there = state.rummy.melds[number]?.cards ?? [];
  const laid = [];
  let confirmed = false; // Closing the picker lays nothing.
  const lay = () => {
    confirmed = true;
    closePicker();
  };
  for (;;) {
    const done = laid.length > 0 && button(`Lay ${laid.length > 1 ? `these ${laid.length}` : "just this one"}`, lay, "primary");
    const card = await pickHeld(laid.length ? `Card ${laid.length + 1}, if there is one` : "A card to lay", { laid, first: [...there, ...laid].flat(), extras: done });
    if (!card) break;
    laid.push(card);
  }
  if (confirmed && key === state.game?.key) await arrange(number, laid);
}

async function tapIn(name, title) {
  const card = await pickHeld(title);
  if (card) await command(name, { card });
}

function choose(place) {
  if (!mayPlay()) return fixCard(state.rummy.arrangement, place);
  chosen = chosen.includes(place) ? chosen.filter((other) => other !== place) : [...chosen, place];
  show();
}

function meldHeap({ label, cards, linked, faulty }, number) {
  const own = places()[number];
  const draw = (card, at) => {
    const onclick = state.game.winners ? undefined : () => choose(own[at]);
    const drawn = drawCard(state.rummy.faces, card, { linked, faulty: faulty.includes(at), key: `meld-${own[at]}`, onclick });
    if (onclick && mayPlay()) drawn.setAttribute("aria-pressed", chosen.includes(own[at]));
    return drawn;
  };
  return withSlot(heap({ label }, cards.map(draw)), number, chosen.length ? `Move to group ${number + 1}` : `Add to group ${number + 1}`);
}

function withSlot(group, number, label) {
  const onclick = once(() => (chosen.length ? arrange(number) : layCards(number)));
  const slot = el("button", { class: "playing-card vacant slot", "aria-label": label, title: label, "data-key": `slot-${number}`, onclick }, "+");
  if (mayPlay()) group.querySelector(".heap-cards").append(slot);
  return group;
}

function piles({ faces, discards, stock, drawn }) {
  const draw = (card, place) => {
    const onclick = mayPlay() && !drawn ? tap("DrawCards", { discards: discards.length - place }) : undefined;
    return drawCard(faces, card, { onclick, key: `discard-${place}` });
  };
  const spread = heap({ label: "Discards" }, discards.length ? discards.map(draw) : el("span", { class: "playing-card vacant" }));
  spread.id = "rummy-discards";
  return el("div", { id: "rummy-piles" }, heap({ label: "Draw pile" }, drawBack(stock)), spread);
}

const showTable = refiller(byId("rummy-table"), (melds) => [
  piles(state.rummy),
  melds.map(meldHeap),
  chosen.length > 0 && withSlot(heap({ label: "New" }), melds.length, "Move to a new group"),
]);

const showRemarks = refiller(byId("rummy-remarks"), (foul, latest, melds, deepest, held) => {
  const { faces } = state.rummy;
  if (foul) {
    const takeBack = actsFor(foul.seat) && button("Take the discard back", tap("TakeBackDiscard"), "small");
    const cards = foul.cards.length > 0 && el("div", { class: "heap-cards" }, foul.cards.map((card) => drawCard(faces, card, { faulty: true })));
    const stands = cards || melds.some(({ faulty }) => faulty.length) || latest.id === foul.move.id;
    if (stands) return [el("p", {}, named(nameOf(foul.seat)), " ended the turn with a foul."), cards, foulNotes(foul.move, takeBack, disputeButton(foul.move))];
  }
  const unread = melds.some(({ cards }) => cards.flat().includes(UNKNOWN));
  return [
    latest?.fouls.length > 0 && foulNotes(latest, disputeButton(latest)),
    melds.some(({ faulty }) => faulty.length) ? el("p", {}, "The cards marked ✗ need a book or run before the discard.") : melds.length > 0 && !unread && el("p", {}, "The table is all books and runs."),
    unread && el("p", {}, "A card is not fully known, so its group is not checked. Uncover it, or tap it to say what it is."),
    deepest && held.some((card) => String(card) === String(deepest)) && el("p", {}, `${cardName(faces, deepest)} must be played this turn.`),
  ];
});

function unchoose() {
  chosen = [];
  show();
}

const showActions = refiller(byId("rummy-actions"), (drawn, unturned) => {
  if (chosen.length) {
    const misread = chosen.length === 1 && button("It is misread", () => fixCard(state.rummy.arrangement, chosen[0]));
    return [button("Back to the hand", once(() => arrange(state.rummy.melds.length, []))), misread, button("Leave them", unchoose)];
  }
  return [
    unturned && button("The card turned up", () => tapIn("TurnUpCard", "The card that starts the discards")),
    mayPlay() && [
      !drawn && button("Draw from the pile", tap("DrawCards")),
      button("Lay a book or run", () => layCards(state.rummy.melds.length)),
      button("Discard", () => tapIn("DiscardCard", "The card to discard"), "primary"),
    ],
  ];
});

function show() {
  const { melds, discards, stock, drawn, foul, moves, deepest, held, faces } = state.rummy;
  const { key, mover, winners, rulings } = state.game;
  const view = [key, mover, state.you.seat, chosen];
  showTable(melds, discards, stock, drawn, faces, foul, winners, view);
  byId("rummy-now").hidden = winners !== null;
  if (winners) return;
  byId("rummy-doubt").hidden = !state.rummy.inDoubt;
  byId("rummy-remarks").hidden = byId("rummy-actions").hidden = state.rummy.inDoubt;
  if (state.rummy.inDoubt) return setText(byId("rummy-headline"), "Is every card right?");
  byId("rummy-now").dataset.seat = mover;
  setText(byId("rummy-headline"), `${nameOf(mover)}'s turn`);
  showRemarks(foul, moves[0], melds, deepest, held, rulings, view);
  showActions(drawn, discards.length === 1 && isUnseen(discards[0]), view);
}

onCardGame("rummy", ({ melds }, { key, mover }) => {
  const table = JSON.stringify([key, mover, melds]);
  if (table !== chosenIn) chosen = [];
  chosenIn = table;
  show();
});

byId("rummy-doubt").querySelector("button").addEventListener("click", tap("LetResultStand"));

byId("rummy-open-hands").addEventListener("click", () => {
  const check = ({ name }, seat) => {
    const box = el("input", { type: "checkbox", name: "opened" });
    box.checked = state.rummy.opened.includes(seat);
    return el("label", { class: "check" }, box, el("span", {}, named(name), " has laid a book or run"));
  };
  const hint = state.rummy.drawn ? "Count the cards as they are now." : "Leave out any card drawn this turn.";
  const rows = [el("p", { class: "quiet" }, hint), handFields(state.rummy.hands), moverField(), state.game.players.map(check)];
  askCounts("Count the hands", rows, (fields) => {
    const opened = [...fields.opened].flatMap((box, seat) => (box.checked ? [seat] : []));
    return command("CountHands", { hands: numbersIn(fields.hand), mover: Number(fields.mover.value), opened });
  });
});
