// What every page has. It runs after the script of the role.

import "./dispute.js";
import "./finale.js";
import "./evening/clock.js";
import "./evening/tally.js";
import "./menu.js";
import "./notices.js";
import "./scene/index.js";
import "./scores.js";
import "./troubles.js";
import { byId, dialogWith } from "./dom.js";
import { onChange, poll } from "./server.js";

const help = dialogWith("help", () => true);
byId("open-help").addEventListener("click", () => help.dialog.showModal());

// A dialog left open would act on the next game with what it knew of the last.
onChange("game", (game, before) => {
  if (!before || game?.key === before.key) return;
  for (const dialog of document.querySelectorAll("dialog[open]:not(#invite, #dispute, #pairing)")) dialog.close();
});

// The token is in a cookie by now, and need not be on show to the room.
history.replaceState(null, "", location.pathname + location.hash);
poll();
