// The Undo button, of the shared screen and the remote.

import { byId } from "./dom.js";
import { onChange, tap } from "./server.js";

byId("undo").addEventListener("click", tap("Undo"));

onChange("game", (game) => {
  byId("undo").disabled = !game?.undo;
  byId("undo").title = game?.undo ? `Undo ${game.undo}` : "";
});
