// What each game tells the parts of the page that all games share.

const pages = new Map();

/**
 * Adds to a game's page. All but `diagram` and `choices` may be left out.
 *   diagram(data)            an element that draws an exhibit's diagram
 *   choices(fields, players) the body that starts a game, from the setup form
 *   playerNote(seat)         a few words under a player's name
 *   pickPlayer(seat)         what a tap on a total does on the shared screen
 *   cards                    true in a card game, where a photo is good at any time
 *   join(name)               seats a latecomer; resolves to whether it worked
 */
export function registerGame(name, parts) {
  pages.set(name, { ...pages.get(name), ...parts });
}

export const pageOf = (name) => pages.get(name);
