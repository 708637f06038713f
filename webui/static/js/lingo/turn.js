// What the open turn and the closed ones show alike.

import { el } from "../dom.js";
import { actsFor, onChange, state } from "../server.js";

/** Calls `listener(lingo, game)` whenever a game of Loony Lingo, or this page's seat, changes. */
export const onLingo = (listener) => onChange(["lingo", "game", "you"], (lingo) => lingo && listener(lingo, state.game));

export const lastLay = (lingo) => lingo.turns.findLast((turn) => turn.tiles.length && !turn.wentBack);

export const mayLay = () => !state.lingo.ending && actsFor(state.game.mover);

/** Its plays; or, for tiles that touch nothing, the tiles themselves. */
export const wordsOf = (turn) =>
  turn.plays.length ? turn.plays.map(({ word }) => word) : turn.tiles.map(({ letter }) => letter);

/** A misread is never called a foul, so a turn with an unsure tile only asks to be checked. */
export const foulsOf = (turn) =>
  turn.fouls.map(({ text }) =>
    el("p", { class: "foul" }, el("strong", {}, turn.unsure ? "Check the reading. " : "Foul? "), text),
  );
