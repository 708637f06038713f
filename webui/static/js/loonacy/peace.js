// Peace.

import { byId, count, dialogWith, el, listed, named, refill, refiller, setText } from "../dom.js";
import { actsFor, command, isHost, nameOf, once, state, tap } from "../server.js";
import { drawBack, drawCard, heap, pictureName, UNKNOWN } from "./cards.js";
import { askCounts, handFields, numbersIn } from "./counting.js";
import { fixableCard } from "./fixing.js";
import { onCardGame, registerCardGame } from "./game.js";
import { pickCard } from "./picker.js";

const people = (number) => (number === 1 ? "1 person" : `${number} people`);
const names = (seats) => listed(seats.map(nameOf));

function headline({ round, tied, each, inDoubt }) {
  if (inDoubt) return "How many people is that?";
  if (tied.length) return `${names(tied)} tie!`;
  if (!round) return state.peace.moves.length ? "Turn your cards" : `Deal ${count(each, "card")} each, and turn one`;
  if (round.taker === null) return `The others play for ${count(round.pot, "card")}`;
  return `${nameOf(round.taker)} takes ${count(round.pot, "card")}`;
}

function announce(move) {
  const { round, tied } = state.peace;
  if (move.id !== round?.move.id) return move.text;
  const counts = round.shown.map(({ seat, people: number }) => `${nameOf(seat)} ${number}`).join(", ");
  if (state.peace.inDoubt) return `${counts}, but a picture is unknown. Please check the screen.`;
  return `${counts}. ${headline(state.peace)}${tied.length ? " Three cards down, and turn another." : "."}`;
}

registerCardGame("peace", {
  options: (fields) => ({ each: fields.peaceEach.valueAsNumber }),
  playerNote: (seat) => (state.peace.tied.includes(seat) ? "cards, and in the tie" : state.game.players[seat].total ? "cards" : "is out"),
  standsAs: "Whoever has the most cards",
  announce,
});

async function turn(seat) {
  const card = await pickCard(`${nameOf(seat)}'s card`);
  if (card) await command("TurnCard", { seat, card });
}

function shownHeap(round, { seat, place, people: number, counted }) {
  const group = heap({ label: nameOf(seat), seat, note: counted ? people(number) : `${number} or more` }, fixableCard(round.move, place));
  group.classList.toggle("best", round.best.includes(seat) && !state.peace.inDoubt);
  return group;
}

function dueHeap({ seat, card }, faces) {
  const held = state.game.players[seat].total;
  const onclick = actsFor(seat) ? () => turn(seat) : undefined;
  return heap({ label: nameOf(seat), seat }, card ? drawCard(faces, card, { onclick, key: seat }) : drawBack(held));
}

const showTable = refiller(byId("peace-table"), (round, due, faces) =>
  round && !due.some(({ card }) => card) ? round.shown.map((one) => shownHeap(round, one)) : due.map((one) => dueHeap(one, faces)),
);

const showDue = refiller(byId("peace-due"), (due) =>
  due.map(({ seat, card }) => {
    const label = isHost ? [named(nameOf(seat)), "'s card"] : "Tap in my card";
    return !card && actsFor(seat) && el("button", { class: "seat", "data-seat": seat, "data-key": seat, onclick: () => turn(seat) }, label);
  }),
);

const showRemarks = refiller(byId("peace-remarks"), (round, due, tied, pot, looping, inDoubt) => {
  const down = ({ seat, faceDown }) => `${nameOf(seat)} lays ${faceDown} face down`;
  const unread = round?.move.cards.flat().includes(UNKNOWN);
  return [
    tied.length > 0 && !inDoubt && el("p", {}, `${listed(due.map(down))}. Then turn another, for ${count(pot, "card")} and those.`),
    round?.move.fouls.map(({ text }) => el("p", { class: "foul" }, text)),
    inDoubt && [
      el("p", { class: "foul" }, unread ? "A picture is unknown: tap the card to say what it is." : "A picture has no count yet: give it one under “A count is wrong”."),
      el("button", { class: "small", onclick: tap("LetResultStand") }, "It shows nobody"),
    ],
    round?.move.doubts.length > 0 && el("p", {}, "The camera is unsure of the picture with a dashed edge: tap it if it is wrong."),
    round?.shown.some(({ guessed }) => guessed) && el("p", {}, "Is each card under the right name? If not, say whose is whose."),
    looping && el("p", {}, "The same cards are coming round in the same order, for ever. ", isHost && el("button", { class: "small", onclick: tap("Finish") }, "End on the card count")),
  ];
});

onCardGame("peace", (peace, { key, winners, players }) => {
  const { round, due, tied, pot, looping, faces, inDoubt } = peace;
  showTable(round, due, faces, key, winners, state.you.seat, players, inDoubt);
  byId("peace-now").hidden = winners !== null;
  byId("peace-now").dataset.seat = inDoubt ? "" : (round?.taker ?? "");
  setText(byId("peace-headline"), headline(peace));
  showRemarks(round, due, tied, pot, looping, inDoubt, key);
  showDue(inDoubt ? [] : due, key, state.you.seat);
  byId("peace-open-people").hidden = !round;
  byId("peace-open-swap").hidden = !round;
});

const swapping = dialogWith("peace-swap", () => true);

byId("peace-open-swap").addEventListener("click", () => {
  const { move, shown } = state.peace.round;
  const pairs = shown.flatMap(({ seat }, index) => shown.slice(index + 1).map((other) => [seat, other.seat]));
  const swap = (seats) => el("button", { type: "button", onclick: once(() => swapping.closeIf(command("SwapOwners", { move: move.id, seats }))) }, `Swap ${names(seats)}`);
  refill(byId("peace-swaps"), pairs.map(swap));
  swapping.dialog.showModal();
});

let countedMove;

const counting = dialogWith("peace-people", (fields, { submitter }) => {
  const details = { move: countedMove, picture: Number(fields.picture.value), people: fields.people.valueAsNumber };
  return command(submitter.value, submitter.value === "CountPeople" ? details : { ...details, by: state.you.seat });
});

const showCount = () => (counting.fields.people.value = state.peace.people[counting.fields.picture.value] ?? "");

counting.fields.picture.addEventListener("change", showCount);

byId("peace-open-people").addEventListener("click", () => {
  const { round, faces, people: counts } = state.peace;
  const pictures = [...new Set(round.move.cards.flat())].filter((id) => id !== UNKNOWN).sort((a, b) => (a in counts) - (b in counts));
  countedMove = round.move.id;
  refill(counting.fields.picture, pictures.map((id) => el("option", { value: id }, pictureName(faces, id))));
  showCount();
  counting.dialog.showModal();
});

function sendStacks(fields) {
  const stacks = numbersIn(fields.hand);
  const tied = state.peace.tied.filter((seat) => stacks[seat] > 0);
  return command("CountStacks", { stacks, tied: tied.length > 1 ? tied : [] });
}

byId("peace-open-stacks").addEventListener("click", () =>
  askCounts("Count the stacks, with the cards won", handFields(state.game.players.map(({ total }) => total)), sendStacks),
);
