// Loony Lingo, for every page.

import "./announce.js";
import "./board.js";
import "./draw.js";
import "./ending.js";
import "./history.js";
import "./now.js";
import "./players.js";
import { count } from "../dom.js";
import { registerGame } from "../games.js";
import { command, state } from "../server.js";
import { diagram } from "./tiles.js";

function playerNote(seat) {
  const { left, stock } = state.lingo;
  return left ? left[seat] > 0 && `−${left[seat]} for tiles left` : count(stock.racks[seat], "tile");
}

registerGame("lingo", {
  diagram,
  playerNote,
  pickPlayer: (seat) => command("Give", { seat }),
  join: (name) => command("Arrive", { name }),
});
