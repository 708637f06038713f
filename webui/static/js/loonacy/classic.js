// Loonacy itself.

import { goOut } from "../cards/going-out.js";
import { byId, count, el, listed, named, refiller, setText } from "../dom.js";
import { evidenceUrl } from "../exhibit.js";
import { actsFor, command, isHost, nameOf, once, state, tap } from "../server.js";
import { drawCard, heap, UNKNOWN } from "./cards.js";
import { fixableCard } from "./fixing.js";
import { onCardGame, registerCardGame } from "./game.js";
import { pickCard } from "./picker.js";
import { replayRace } from "./race.js";

const LATELY = 4; // moves for which a race stays on offer

const small = (label, onclick, key) => el("button", { class: "small", "data-key": `${key}-${label}`, onclick }, label);
const challenge = (name, move) => once(() => command(name, { move: move.id, by: state.you.seat }));
const raceButton = (move) => move?.race && small("Replay the race", () => replayRace(move), move.id);

function whose(move) {
  const button = ({ name }, seat) => {
    const properties = { class: "small seat", "data-seat": seat, "data-key": `${move.id}-${seat}`, "aria-pressed": move.seat === seat, onclick: tap("Own", { move: move.id, seat }) };
    return actsFor(seat) && el("button", properties, isHost ? [named(name), "'s"] : "It was mine");
  };
  return (isHost || move.seat === null) && state.game.players.map(button);
}

function moveExtras(move) {
  if (!move.beneath) return [];
  const open = !state.game.winners;
  return [
    whose(move),
    raceButton(move),
    open && move.mayReorder && small("It was first", challenge("ChallengeOrder", move), move.id),
    open && move.fouls.length > 0 && small("Challenge the foul", challenge("ChallengeFoul", move), move.id),
  ];
}

const faultOf = (foul, pile) => `${foul.rule === "lost-race" ? "Too late" : "No match"} on pile ${pile + 1}`;

registerCardGame("loonacy", {
  moveExtras,
  // Play is too fast for more to be said.
  announce: ({ fouls, pile }) => fouls.length > 0 && pile !== undefined && faultOf(fouls[0], pile),
});

async function lay(pile) {
  const onto = state.loonacy.piles[pile]?.card ?? null;
  const card = await pickCard(`A card for pile ${pile + 1}`, { first: onto?.filter((id) => id !== UNKNOWN) ?? [] });
  if (card) await command("LayCard", { pile, card, onto, seat: state.you.seat });
}

function pileHeap(pile, number, faces) {
  const marks = pile && { linked: pile.linked, faulty: pile.foul !== null };
  const card = !pile ? el("span", { class: "playing-card vacant" }) : pile.move ? fixableCard(pile.move, 0, marks) : drawCard(faces, pile.card, marks);
  const group = heap({ label: `Pile ${number + 1}` }, card);
  const properties = { class: "small", "data-key": `lay-${number}`, "aria-label": `Lay a card on pile ${number + 1}`, onclick: () => lay(number) };
  if (!state.game.winners) group.append(el("button", properties, "Lay"));
  return group;
}

function faultRow({ card, beneath, foul, move }, pile, faces) {
  const photo = move && move.evidence !== null && !move.race && el("img", { class: "evidence", src: evidenceUrl(move.evidence), alt: "What the camera saw" });
  const pictures = el("div", { class: "heap-cards" }, drawCard(faces, beneath), el("span", { class: "unequal", "aria-hidden": true }, "≠"), drawCard(faces, card, { faulty: true }), photo);
  const excuse = move?.fouls.length > 0 && (isHost ? small("Let it stand", tap("LetStand", { move: move.id }), pile) : small("Challenge the foul", challenge("ChallengeFoul", move), pile));
  return el(
    "div",
    { class: "fault" },
    pictures,
    el(
      "div",
      { class: "stack" },
      el("p", {}, foul.text),
      el("div", { class: "buttons" }, raceButton(move), small("It is back in hand", tap("TakeCardBack", { pile, card }), pile), excuse),
      move && el("div", { class: "buttons" }, whose(move)),
    ),
  );
}

const showTable = refiller(byId("loonacy-table"), (piles, faces) => piles.map((pile, number) => pileHeap(pile, number, faces)));

const showRemarks = refiller(byId("loonacy-remarks"), (piles, race, faces) => {
  const unsure = piles.flatMap((pile, number) => (pile && (pile.card.includes(UNKNOWN) || pile.move?.doubts.length) ? [String(number + 1)] : []));
  return [
    piles.map((pile, number) => pile?.foul && faultRow(pile, number, faces)),
    race && !piles[race.pile]?.foul && el("p", {}, `It was close on pile ${race.pile + 1}. `, raceButton(race)),
    unsure.length > 0 && el("p", { class: "quiet" }, `A picture on pile ${listed(unsure)} is in doubt, so no foul is called on it. Tap it to say what it is.`),
  ];
});

const showOut = refiller(byId("loonacy-out"), (names) =>
  names.map((_, seat) => {
    const properties = { class: "seat", "data-seat": seat, "data-key": seat, onclick: goOut(seat) };
    return actsFor(seat) && el("button", properties, isHost ? [named(nameOf(seat)), " is out of cards"] : "I am out of cards");
  }),
);

function headline({ piles, hand }) {
  const faults = piles.flatMap((pile, number) => (pile?.foul ? [faultOf(pile.foul, number)] : []));
  if (faults.length) return `${faults.join(". ")}!`;
  return piles.includes(null) ? `Take ${hand} cards each, and turn up ${count(piles.length, "pile")}` : "Play!";
}

onCardGame("loonacy", (loonacy, { key, winners, players }) => {
  const { piles, moves, faces } = loonacy;
  showTable(piles, faces, key, winners, state.you.seat);
  byId("loonacy-now").hidden = winners !== null;
  byId("loonacy-now").classList.toggle("alarm", piles.some((pile) => pile?.foul));
  setText(byId("loonacy-headline"), headline(loonacy));
  showRemarks(piles, moves.slice(0, LATELY).find(({ race }) => race), faces, key, state.you.seat);
  showOut(players.map(({ name }) => name), state.you.seat);
});
