// Solitaire.

import { byId, el, listed, refiller, setText } from "../dom.js";
import { command, nameOf, once, state, tap } from "../server.js";
import { drawBack, drawCard, heap } from "./cards.js";
import { askCounts, countField, numbersIn } from "./counting.js";
import { fixCard } from "./fixing.js";
import { onCardGame, registerCardGame } from "./game.js";
import { pickCard } from "./picker.js";

const HAND = 7; // among the groups; a command calls it null

/** The card that was tapped, as `{ number, at }`, and how many hints have been asked for. */
let chosen = null;
let hintsAsked = 0;
let shownAt;

const placeOf = (number) => (number === HAND ? null : number);
const placeName = (place) => (place === null ? "the hand" : `pile ${place + 1}`);
const button = (label, onclick, kind = "") => el("button", { type: "button", class: kind, "data-key": label, onclick }, label);

function clearing({ clearable }) {
  const piles = `Pile${clearable.length > 1 ? "s" : ""} ${listed(clearable.map((pile) => String(pile + 1)))}`;
  return clearable.length > 0 && `${piles} can be cleared`;
}

function announce({ text, fouls }) {
  if (fouls.length) return fouls[0].text;
  return text.startsWith("cleared") ? `${nameOf(0)} ${text}` : clearing(state.solitaire);
}

registerCardGame("solitaire", {
  options: (fields) => ({ players: [fields.player[0].value] }),
  playerNote: () => "cards cleared",
  standsAs: "Give up",
  whyOver: () => (state.solitaire.stuck ? "No card can be moved, and the hand has nothing new to turn up." : ""),
  announce,
});

async function reveal(place) {
  const card = await pickCard(`The top card of ${placeName(place)}`);
  if (card) await command("RevealCard", { place, card });
  return card;
}

/** One after another, for the deal. */
async function revealAll() {
  for (const place of state.solitaire.unrevealed) if (!(await reveal(place))) return;
}

async function flip() {
  const card = await pickCard("The card on top of the three");
  if (card) await command("FlipHand", { card });
}

function choose(choice) {
  chosen = choice;
  show();
}

/** Cards that were laid without matching may be moved off by themselves. */
function moveTo(target) {
  const { cards, faulty } = state.solitaire.piles[chosen.number];
  const from = faulty.findLast((place) => place <= chosen.at);
  return command("MoveCards", { source: placeOf(chosen.number), target, cards: from ? cards.length - from : null });
}

function tapped(number, at) {
  const { piles, unrevealed } = state.solitaire;
  if (chosen?.number === number) return choose(null);
  if (chosen && number !== HAND) return moveTo(number);
  if (unrevealed.includes(placeOf(number))) return reveal(placeOf(number));
  if (piles[number].cards.length) choose({ number, at: at ?? 0 });
}

const hint = () => (hintsAsked > 0 ? state.solitaire.hints[(hintsAsked - 1) % state.solitaire.hints.length] : undefined);

function pileHeap({ label, cards, face_down: faceDown, faulty }, number) {
  const { faces, clearable } = state.solitaire;
  const onTap = (at) => (state.game.winners ? undefined : once(() => tapped(number, at)));
  const draw = (card, at) => drawCard(faces, card, { faulty: faulty.includes(at), key: `${number}-${at}`, onclick: onTap(at) });
  const foot = (kind, name, onclick, ...children) => el("button", { class: kind, "aria-label": name, "data-key": `${number}-foot`, ...(onclick && { onclick }) }, children);
  const vacancy = () => el("span", { class: "playing-card vacant" });
  const bottom = faceDown ? drawBack(faceDown) : vacancy();
  const group =
    number === HAND
      ? heap({ label }, foot("bare", `Flip three of ${faceDown}`, !state.game.winners && state.solitaire.mayFlip && flip, bottom), cards.length ? cards.map(draw) : vacancy())
      : heap({ label, series: true }, (faceDown || !cards.length) && foot("bare", `Pile ${label}: ${faceDown} face down`, onTap(), bottom), cards.map(draw));
  group.id = `solitaire-${number === HAND ? "hand" : `pile-${label}`}`;
  group.classList.toggle("chosen", chosen?.number === number);
  group.classList.toggle("best", hint()?.places.includes(placeOf(number)) ?? false);
  group.classList.toggle("clearable", clearable.includes(number));
  return group;
}

const showTable = refiller(byId("solitaire-table"), (piles) => [pileHeap(piles[HAND], HAND), piles.slice(0, HAND).map(pileHeap)]);

const showRemarks = refiller(byId("solitaire-remarks"), (fouls, puzzled) => [
  fouls.map(({ text }) => el("p", { class: "foul" }, text)),
  puzzled && el("p", {}, "The camera could not follow that. Put the cards back, tap in the moves, or go on from here."),
  el("div", { class: "buttons" }, fouls.length > 0 && button("I put it back", tap("PutBack"), "small"), puzzled && button("Take the table as it lies", tap("TakeTable"), "small")),
]);

function askHint() {
  hintsAsked += 1;
  choose(null);
}

function chosenActions({ piles, origins }) {
  const card = String(piles[chosen.number].cards[chosen.at]);
  const origin = origins.find((one) => String(one.card) === card);
  return [origin && button("It is misread", () => fixCard(origin.move, origin.place)), button("Leave it", () => choose(null))];
}

const showActions = refiller(byId("solitaire-actions"), (unrevealed, clearable, mayFlip) =>
  chosen
    ? chosenActions(state.solitaire)
    : [
        clearable.map((pile) => button(`Clear pile ${pile + 1}`, tap("ClearSeries", { pile }), "primary")),
        unrevealed.length > 0 && button(unrevealed.length > 1 ? "Tap in the cards" : "Tap in the card", revealAll, "primary"),
        mayFlip && button("Flip three", flip),
        button("Hint", askHint),
      ],
);

function headline(own) {
  if (chosen) return "Where does it go?";
  if (own.fouls.length) return "That move is not allowed";
  if (!own.moves.length) return "Deal seven piles, and turn up their top cards";
  if (own.piles.some(({ faulty }) => faulty.length)) return "The card marked ✗ does not match";
  const [place, ...others] = own.unrevealed;
  return clearing(own) || (place === undefined ? "Your move" : others.length ? "Turn up the cards" : `Turn up the card on ${placeName(place)}`);
}

function hintText({ unrevealed, mayFlip }) {
  if (!hintsAsked) return "";
  return hint()?.text ?? (unrevealed.length ? `Turn up the card on ${placeName(unrevealed[0])}.` : mayFlip ? "Nothing can move: flip three more." : "No known card can move.");
}

function show() {
  const own = state.solitaire;
  const { key, winners } = state.game;
  showTable(own.piles, own.faces, own.clearable, key, winners, chosen, hint());
  byId("solitaire-now").hidden = winners !== null;
  setText(byId("solitaire-headline"), headline(own));
  setText(byId("solitaire-hint"), hintText(own));
  showRemarks(own.fouls, own.puzzled);
  showActions(own.unrevealed, own.clearable, own.mayFlip, chosen);
}

onCardGame("solitaire", (_, { revision }) => {
  if (revision !== shownAt) [chosen, hintsAsked] = [null, 0];
  shownAt = revision;
  show();
});

byId("solitaire-open-counts").addEventListener("click", () => {
  const rows = state.solitaire.piles.map(({ face_down: faceDown }, number) => (number === HAND ? countField("stock", "In the hand", faceDown) : countField("pile", `Pile ${number + 1}`, faceDown)));
  askCounts("Count the face-down cards", rows, (fields) => command("CountPiles", { hidden: numbersIn(fields.pile), stock: fields.stock.valueAsNumber }));
});
