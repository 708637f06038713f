// Following a card game, of any kind of card.

import { byId } from "../dom.js";
import { onChange, state } from "../server.js";

/** The games that an element is shown for. */
export const gamesOf = (element) => element.dataset.for.split(" ");

/** Calls `listener(own, game)` whenever a game with one of these names changes. */
export function onGames(names, listener) {
  onChange(["game", "you", ...names], (game) => names.includes(game?.name) && listener(state[game.name], game));
}

export const onAnyCardGame = (listener) => onGames(gamesOf(byId("card-moves").parentElement), listener);
