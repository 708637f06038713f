// Ending a game whose hands are not counted, on a player's word.

import { command, nameOf, once } from "../server.js";

/** A click listener. */
export const goOut = (seat) => once(() => confirm(`Has ${nameOf(seat)} no cards left? That ends the game.`) && command("Finish", { winners: [seat] }));
