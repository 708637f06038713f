// Go Fish.

import { disputeButton, foulNotes } from "../cards/fouls.js";
import { goOut } from "../cards/going-out.js";
import { byId, count, dialogWith, el, named, refill, refiller, setText } from "../dom.js";
import { actsFor, command, isHost, nameOf, once, state, tap } from "../server.js";
import { drawCard, heap } from "./cards.js";
import { askCounts, handFields, moverField, numbersIn } from "./counting.js";
import { fixableCard } from "./fixing.js";
import { onCardGame, registerCardGame } from "./game.js";
import { pickCard } from "./picker.js";

const fish = () => state["go-fish"];
const isGood = ({ move }) => !move.fouls.length;
const seats = () => state.game.players.map((_, seat) => seat);
const seatButton = (seat, key, onclick, ...label) => el("button", { type: "button", class: "seat", "data-seat": seat, "data-key": `${key}-${seat}`, onclick }, label);

function playerNote(seat) {
  const pairs = state.game.players[seat].total === 1 ? "pair" : "pairs";
  return fish().asks ? `${pairs}, and ${Math.max(0, fish().asks.hands[seat])} in hand` : pairs;
}

registerCardGame("go-fish", {
  options: (fields) => ({ ask_held_only: fields.fishHeldOnly.checked, enter_asks: fields.fishEnterAsks.checked }),
  playerNote,
  moveExtras: disputeButton,
});

async function layPair(seat) {
  const first = await pickCard("The first card of the pair");
  const shown = first && drawCard(fish().faces, first);
  const second = first && (await pickCard("The second card of the pair", { first, extras: [shown] }));
  if (second) await command("LayPair", { seat, cards: [first, second] });
}

const owning = dialogWith("fish-owner", () => true);

function chooseOwner(move) {
  const claim = (seat) => once(() => owning.closeIf(command("ClaimPair", { move: move.id, seat })));
  refill(byId("fish-owners"), seats().map((seat) => seatButton(seat, "owner", claim(seat), named(nameOf(seat)))));
  owning.dialog.showModal();
}

function ownerButton({ move, seat }) {
  const button = (onclick, label) => el("button", { class: "heap-label", "data-key": `owner-${move.id}`, onclick }, label);
  if (isHost) return button(() => chooseOwner(move), seat === null ? "Whose?" : named(nameOf(seat)));
  if (seat !== null) return el("strong", { class: "heap-label" }, named(nameOf(seat)));
  return !state.game.winners && button(tap("ClaimPair", { move: move.id, seat: state.you.seat }), "Mine");
}

function pairHeap(pair) {
  const { move, seat, linked } = pair;
  const group = heap({ seat }, move.cards.map((_, place) => fixableCard(move, place, { linked, faulty: !isGood(pair) })));
  group.prepend(ownerButton(pair) || "");
  return group;
}

const showTable = refiller(byId("fish-table"), (laid) => (laid.length ? laid.toReversed().map(pairHeap) : el("p", {}, "Pairs will appear here.")));

const showRemarks = refiller(byId("fish-remarks"), (laid, latest, asks, mover) => {
  const takeBack = ({ move, seat }) => (seat === null || actsFor(seat)) && el("button", { class: "small", onclick: tap("TakeBackCards", { move: move.id }) }, "Taken back");
  return [
    laid.filter((pair) => !isGood(pair)).map((pair) => foulNotes(pair.move, takeBack(pair), disputeButton(pair.move))),
    latest?.fouls.length > 0 && !latest.cards.length && foulNotes(latest, disputeButton(latest)),
    asks && el("p", {}, asks.pairDue && [named(nameOf(mover)), " lays any pair, and asks again. "], `The river has ${count(asks.river, "card")}.`),
    asks && laid.some(({ seat }) => seat === null) && el("p", {}, "Say whose each pair is, so that the hands add up."),
  ];
});

const asking = dialogWith("fish-ask", (fields, { submitter }) => {
  const picture = fields.picture.value ? Number(fields.picture.value) : null;
  return command("AskFor", { seat: state.game.mover, asked: Number(fields.asked.value), got: submitter.value, picture });
});

function openAsk() {
  const pictures = fish().faces.filter(({ dropped }) => !dropped).sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  refill(asking.fields.asked, seats().map((seat) => seat !== state.game.mover && el("option", { value: seat }, nameOf(seat))));
  refill(asking.fields.picture, el("option", { value: "" }, "No need to say"), pictures.map(({ id, name }) => el("option", { value: id }, name)));
  asking.dialog.showModal();
}

const showActions = refiller(byId("fish-actions"), (mover) => [
  mover !== null && actsFor(mover) && el("button", { class: "primary", "data-key": "ask", onclick: openAsk }, "Tap in the ask"),
  seats().filter(actsFor).map((seat) => seatButton(seat, "pair", () => layPair(seat), isHost ? [named(nameOf(seat)), "'s pair"] : "Tap in my pair")),
  seats().filter(actsFor).map((seat) => seatButton(seat, "out", goOut(seat), isHost ? [named(nameOf(seat)), " is out"] : "I have no cards left")),
]);

function headline({ laid, asks }, mover) {
  if (!laid.every(isGood)) return "That is not a pair";
  if (asks && laid.length) return `${nameOf(mover)} asks`;
  return laid.length ? `${count(laid.length, "pair")} down` : "Deal 11 cards each, and lay your pairs";
}

onCardGame("go-fish", (own, { key, mover, winners, rulings }) => {
  const { laid, asks, faces, moves } = own;
  showTable(laid, faces, key, winners, state.you.seat);
  byId("fish-now").hidden = winners !== null;
  if (winners) return;
  byId("fish-now").dataset.seat = mover ?? "";
  setText(byId("fish-headline"), headline(own, mover));
  showRemarks(laid, moves[0], asks, mover, key, rulings, state.you.seat);
  showActions(mover, key, state.you.seat);
  byId("fish-open-hands").hidden = !asks;
});

byId("fish-open-hands").addEventListener("click", () =>
  askCounts("Count the hands", [handFields(fish().asks.hands), moverField()], (fields) => command("CountHands", { hands: numbersIn(fields.hand), mover: Number(fields.mover.value) })),
);
