// What the games of a Loonacy deck tell the parts of the page that they share.

import { onGames } from "../cards/game.js";
import { registerGame } from "../games.js";
import { diagram } from "./cards.js";
import { names } from "./current.js";
import { fixableCard } from "./fixing.js";

/** As `registerGame`, with the cards and the deck seen to. `options(fields)` gives any choices of its own. */
export function registerCardGame(name, parts = {}) {
  names.push(name);
  registerGame(name, {
    diagram,
    cards: true,
    moveCard: fixableCard,
    choices: (fields, players) => ({ players, deck: fields.cardDeck.value, cards: fields.cardCount.valueAsNumber, ...parts.options?.(fields) }),
    ...parts,
  });
}

/** Calls `listener(own, game)` whenever the game of this name changes. With null, any registered so far. */
export const onCardGame = (name, listener) => onGames(name ? [name] : [...names], listener);
