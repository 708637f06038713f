// What only the shared screen has.

import "./camera.js";
import "./check/index.js";
import "./corners.js";
import "./decks/index.js";
import "./invite.js";
import "./past.js";
import "./setup/decks.js";
import "./setup/index.js";
import "./setup/themes.js";
import "./setup/tile-set.js";
import "./training/index.js";
import { byId } from "./dom.js";
import { onChange, tap } from "./server.js";

byId("undo").addEventListener("click", tap("Undo"));

onChange("game", (game) => {
  byId("undo").disabled = !game?.undo;
  byId("undo").title = game?.undo ? `Undo ${game.undo}` : "";
});
