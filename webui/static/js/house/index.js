// The house games, for every page.

import { disputeButton } from "../cards/fouls.js";
import { gamesOf, onGames } from "../cards/game.js";
import { byId } from "../dom.js";
import { registerGame } from "../games.js";
import { nameOf, state } from "../server.js";
import { diagram } from "./cards.js";
import { missedButton, moveCard } from "./fixing.js";
import { showScene } from "./scene.js";

export const NAMES = gamesOf(byId("house-now"));

function announce({ seat, text, fouls, spoken }) {
  return fouls[0]?.text ?? (spoken && (seat === null ? text : `${nameOf(seat)} ${text}`));
}

for (const name of NAMES) {
  registerGame(name, {
    cards: true,
    diagram,
    moveCard,
    announce,
    moveExtras: (move) => [disputeButton(move), missedButton(move)],
    playerNote: (seat) => state[name].notes[seat],
    standsAs: "Go by how things stand",
  });
}

onGames(NAMES, showScene);
