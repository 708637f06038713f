// What the open turn and the closed ones show alike.

import { el } from "./dom.js";

export const lastLay = (game) => game.turns.findLast((turn) => turn.tiles.length);

/** Its plays; or, for tiles that touch nothing, the tiles themselves. */
export const wordsOf = (turn) =>
  turn.plays.length ? turn.plays.map(({ word }) => word) : turn.tiles.map(({ letter }) => letter);

/** A misread is never called a foul, so a turn with an unsure tile only asks to be checked. */
export const foulsOf = (turn) =>
  turn.fouls.map((text) =>
    el("p", { class: "foul" }, el("strong", {}, turn.unsure ? "Check the reading. " : "Foul? "), text),
  );
