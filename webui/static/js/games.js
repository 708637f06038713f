// What each game tells the parts of the page that all games share.

const pages = new Map();

/**
 * Adds to a game's page. All but `diagram` and `choices` may be left out.
 *   diagram(data)            an element that draws an exhibit's diagram
 *   choices(fields, players) the body that starts a game, from the setup form
 *   playerNote(seat)         a few words under a player's name
 *   pickPlayer(seat)         what a tap on a total does on the shared screen
 *   whyOver()                a sentence under the result, where that needs one
 *   cards                    true in a card game, where a photo is good at any time
 *   join(name)               seats a latecomer; resolves to whether it worked
 * A card game has `moveCard`, and may have the rest:
 *   moveCard(move, place)    one of a move's cards, for the history
 *   moveExtras(move)         more buttons for a move in the history
 *   announce(move)           what to say aloud of a new move, if anything; by default its text or its foul
 *   standsAs                 the button that ends the game by how things stand, in a few words
 */
export function registerGame(name, parts) {
  pages.set(name, { ...pages.get(name), ...parts });
}

export const pageOf = (name) => pages.get(name);
