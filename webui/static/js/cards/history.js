// The latest moves, newest first.

import { byId, el, named, refiller } from "../dom.js";
import { evidenceUrl } from "../exhibit.js";
import { pageOf } from "../games.js";
import { rulingNote } from "../rulings.js";
import { isHost, nameOf, state, tap } from "../server.js";
import { onAnyCardGame } from "./game.js";

const unfolded = new Set();

/** The picture is fetched only when it is asked for. */
function details(move) {
  const key = `${state.game.key}-${move.id}`;
  const picture = move.evidence !== null && el("img", { class: "evidence", loading: "lazy", src: evidenceUrl(move.evidence), alt: "What the camera saw" });
  const strike = isHost && !move.fixed && el("button", { class: "small", onclick: tap("Strike", { move: move.id }) }, "This never happened");
  const buttons = [pageOf(state.game.name).moveExtras?.(move), strike].flat(Infinity).filter(Boolean);
  if (!picture && !buttons.length) return null;
  const folded = el(
    "details",
    { ontoggle: () => (folded.open ? unfolded.add(key) : unfolded.delete(key)) },
    el("summary", { "data-key": `${move.id}-more` }, "More"),
    el("div", { class: "buttons" }, buttons),
    picture,
  );
  folded.open = unfolded.has(key);
  return folded;
}

function entry(move) {
  const { players, rulings } = state.game;
  const who = move.seat !== null && [el("strong", { class: "who" }, named(nameOf(move.seat))), " "];
  return el(
    "li",
    move.seat === null ? {} : { "data-seat": move.seat },
    el("div", { class: "heading" }, el("p", {}, who, move.text), el("div", { class: "heap-cards" }, (move.shown ?? [...move.cards.keys()]).map((place) => pageOf(state.game.name).moveCard(move, place)))),
    move.fouls.map(({ text }) => el("p", { class: "foul" }, text)),
    rulings.filter((ruling) => ruling.move === move.id).map((ruling) => rulingNote(ruling, players.map(({ name }) => name))),
    details(move),
  );
}

const showMoves = refiller(byId("card-moves"), (moves) => moves.map(entry));

onAnyCardGame(({ moves, faces }, { key, rulings, winners }) => showMoves(moves, faces, key, rulings, winners, state.you.seat));
