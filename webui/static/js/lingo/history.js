// The closed turns, latest first.

import { byId, el, named, refiller } from "../dom.js";
import { evidenceUrl } from "../exhibit.js";
import { rulingNote } from "../rulings.js";
import { actsFor, isHost, nameOf, state } from "../server.js";
import { amendments } from "./amend.js";
import { askWhatToChallenge } from "./challenge.js";
import { playRow } from "./plays.js";
import { tiled } from "./tiles.js";
import { foulsOf, lastLay, onLingo, wordsOf } from "./turn.js";

const unfolded = new Set();

/** The picture is fetched only when it is asked for. */
function details(turn, changes) {
  const key = `${state.game.key}-${turn.id}`;
  const picture = turn.evidence !== null && el("img", { loading: "lazy", src: evidenceUrl(turn.evidence), alt: "The board after this turn" });
  if (!changes && !picture) return null;
  const folded = el(
    "details",
    { ontoggle: () => (folded.open ? unfolded.add(key) : unfolded.delete(key)) },
    el("summary", { "data-key": `${turn.id}-more` }, changes ? "Change" : "Photo"),
    changes,
    picture,
  );
  folded.open = unfolded.has(key);
  return folded;
}

/** With null, those on questions about no one turn. */
function rulingsOn(turnId) {
  const { players, rulings } = state.game;
  return rulings.filter(({ move }) => move === turnId).map((ruling) => rulingNote(ruling, players.map(({ name }) => name)));
}

function entry(turn, isLatest) {
  const { winners } = state.game;
  const laid = turn.tiles.length > 0;
  const what = laid ? turn.theme && ` · ${turn.theme}` : turn.exchanged ? " exchanged tiles" : " passed";
  const changes = isHost && !winners && amendments(turn);
  const challenge = { class: "small", "data-key": `${turn.id}-challenge`, onclick: () => askWhatToChallenge(turn) };
  return el(
    "li",
    { "data-seat": turn.seat, class: turn.struck ? "struck" : "" },
    el(
      "div",
      { class: "heading" },
      el("p", {}, el("strong", { class: "who" }, named(nameOf(turn.seat))), el("span", { class: "quiet" }, what)),
      laid && !turn.struck && !winners && actsFor(state.you.seat) && el("button", challenge, "Challenge"),
      laid && el("span", { class: "points" }, `+${turn.score}`),
    ),
    turn.plays.length ? turn.plays.map((play) => playRow(turn, play)) : laid && el("div", { class: "plays" }, wordsOf(turn).map(tiled)),
    laid && el("p", { class: "working" }, turn.struck ? `No points: ${turn.struck}.` : turn.working),
    !turn.struck && foulsOf(turn),
    rulingsOn(turn.id),
    isLatest && changes,
    details(turn, !isLatest && changes),
  );
}

const showTurns = refiller(byId("turns"), (turns) => {
  const latest = lastLay(state.lingo);
  const general = rulingsOn(null);
  return [general.length > 0 && el("li", {}, general), turns.map((turn) => entry(turn, turn === latest)).reverse()];
});

onLingo(({ turns }, { key, rulings, winners, players }) =>
  showTurns(turns, key, rulings, winners, players.map(({ seated }) => seated), state.you.seat),
);
