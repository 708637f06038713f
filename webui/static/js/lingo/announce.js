// Saying who scored what.

import { isHost, nameOf, state } from "../server.js";
import { say } from "../speech.js";
import { onLingo, wordsOf } from "./turn.js";

let last = {};

function describe(turn) {
  const { name, total } = state.game.players[turn.seat];
  if (!turn.tiles.length) return `${name} ${turn.exchanged ? "exchanges tiles" : "passes"}.`;
  const words = wordsOf(turn).join(" and ").replaceAll("*", " blank ").toLowerCase();
  return `${name} scores ${turn.score} for ${words}, making ${total}.`;
}

const gist = ({ id, seat, score }) => String([id, seat, score]);

onLingo(({ turns, theme, ending }, { key, mover }) => {
  const before = last;
  last = { key, gists: new Set(turns.map(gist)) };
  const news = key === before.key && turns.findLast((turn) => !turn.struck && !before.gists.has(gist(turn)));
  if (!news) return;
  const next = ending ? "That ends the game." : `${nameOf(mover)} to play${isHost && theme ? `, with the theme ${theme}` : ""}.`;
  say(turns.length === before.gists.size ? describe(news) : `${describe(news)} ${next}`);
});
