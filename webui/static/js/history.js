// The closed turns, latest first, and the taps that amend them.

import { byId, dialogWith, el, face, refill, spelled, tiled } from "./dom.js";
import { command, onChange, state, tap } from "./server.js";
import { foulsOf, lastLay, wordsOf } from "./turn.js";

const unfolded = new Set();
let toSplit;

const splitting = dialogWith("splitting", () => {
  const keys = [...byId("split-tiles").children];
  const chosen = toSplit.tiles.filter((_, index) => keys[index].ariaPressed === "true");
  return command("Split", { turn: toSplit.id, second: chosen.map(({ square }) => square) });
});

function askHowToSplit(turn) {
  toSplit = turn;
  const toggle = ({ target }) => (target.ariaPressed = target.ariaPressed !== "true");
  const key = ({ letter }) =>
    el("button", { type: "button", class: "tile", "aria-pressed": false, onclick: toggle }, face(letter));
  refill(byId("split-tiles"), turn.tiles.map(key));
  splitting.dialog.showModal();
}

function playButton(turn, { word, square, direction, fits }, index) {
  return el(
    "button",
    {
      class: "play",
      "data-key": `${turn.id}-play-${index}`,
      "aria-pressed": fits,
      "aria-label": `${spelled(word)} fits ${turn.theme}`,
      onclick: tap("MarkPlay", { turn: turn.id, square, direction, fits: !fits }),
    },
    tiled(word),
    fits ? `✓ +${state.game.themePoints}` : "Fits?",
  );
}

function amendments(turn) {
  const button = (key, label, title, onclick) =>
    el("button", { class: "small", "data-key": `${turn.id}-${key}`, title, onclick }, label);
  const give = ({ name }, seat) =>
    seat !== turn.seat &&
    button(seat, `It was ${name}`, "Those between are taken to have passed", tap("Give", { turn: turn.id, seat }));
  const split = turn.split ? tap("Split", { turn: turn.id, second: turn.split }) : () => askHowToSplit(turn);
  return el(
    "div",
    { class: "buttons" },
    turn.tiles.length > 0 && state.game.players.map(give),
    turn.joinable && button("join", "Join", "This and the turn before are one", tap("Join", { turn: turn.id })),
    turn.tiles.length > 1 && button("split", "Split", "This was two turns", split),
    turn.split && button("choose", "Split…", "Choose the second turn's tiles", () => askHowToSplit(turn)),
    button("remove", "Remove", "Take this turn out of the game", tap("Remove", { turn: turn.id })),
  );
}

/** The picture is fetched only when it is asked for. */
function details(turn, isLatest) {
  const key = `${state.game.key}-${turn.id}`;
  const src = `/internal/evidence/${turn.evidence}?game=${state.game.key}`;
  const picture = turn.evidence !== null && el("img", { loading: "lazy", src, alt: "The board after this turn" });
  if (isLatest && !picture) return null;
  const folded = el(
    "details",
    { ontoggle: () => (folded.open ? unfolded.add(key) : unfolded.delete(key)) },
    el("summary", { "data-key": `${turn.id}-more` }, isLatest ? "Photo" : "Change"),
    !isLatest && amendments(turn),
    picture,
  );
  folded.open = unfolded.has(key);
  return folded;
}

function entry(turn, isLatest) {
  const laid = turn.tiles.length > 0;
  const claimable = turn.theme && turn.plays.length;
  const plays = claimable ? turn.plays.map((play, i) => playButton(turn, play, i)) : wordsOf(turn).map(tiled);
  const who = el("strong", { class: "who" }, el("bdi", {}, state.game.players[turn.seat].name));
  const what = laid ? turn.theme && ` · ${turn.theme}` : " passed";
  return el(
    "li",
    { "data-seat": turn.seat },
    el(
      "div",
      { class: "heading" },
      el("p", {}, who, el("span", { class: "quiet" }, what)),
      laid && el("span", { class: "points" }, `+${turn.score}`),
    ),
    laid && el("div", { class: "plays" }, plays),
    laid && el("p", { class: "working" }, turn.working),
    foulsOf(turn),
    isLatest && amendments(turn),
    details(turn, isLatest),
  );
}

let shown;

onChange("game", (game) => {
  // The camera changes the open turn often, and a list rebuilt under a finger loses the tap.
  const showing = JSON.stringify([game?.key, game?.turns]);
  if (!game || showing === shown) return;
  shown = showing;
  const latest = lastLay(game);
  refill(byId("turns"), game.turns.map((turn) => entry(turn, turn === latest)).reverse());
});
