// The game of a Loonacy deck that is in progress.

import { state } from "../server.js";

/** The names of those games, as they register. */
export const names = [];

/** Its state, or null if the game in progress is of another kind. */
export const cardGame = () => (names.includes(state.game?.name) ? state[state.game.name] : null);
