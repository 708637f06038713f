// What the card games tell the parts of the page that they share.

import { registerGame } from "../games.js";
import { onChange, state } from "../server.js";
import { diagram } from "./cards.js";

const games = new Map();

/**
 * As `registerGame`, with the diagram and the deck seen to. All of these may be left out:
 *   options(fields)  the game's own choices, from the setup form
 *   moveExtras(move) more buttons for a move in the history
 *   announce(move)   what to say aloud of a new move, if anything; by default its text or its foul
 *   standsAs         the button that ends the game by how things stand, in a few words
 */
export function registerCardGame(name, parts = {}) {
  games.set(name, parts);
  registerGame(name, {
    diagram,
    cards: true,
    choices: (fields, players) => ({ players, deck: fields.cardDeck.value, cards: fields.cardCount.valueAsNumber, ...parts.options?.(fields) }),
    ...parts,
  });
}

/** The state of the card game in progress, or null. */
export const cardGame = () => (games.has(state.game?.name) ? state[state.game.name] : null);

/** Calls `listener(own, game)` whenever the game of this name changes. With null, any registered so far. */
export function onCardGame(name, listener) {
  const names = name ? [name] : [...games.keys()];
  onChange(["game", "you", ...names], (game) => names.includes(game?.name) && listener(cardGame(), game));
}
