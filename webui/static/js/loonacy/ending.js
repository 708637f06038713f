// Ending a game from the shared screen.

import { byId, dialogWith, el, named, refill, setText } from "../dom.js";
import { pageOf } from "../games.js";
import { command, once, state } from "../server.js";
import { onCardGame } from "./game.js";

const { dialog, closeIf } = dialogWith("card-end", () => true);
const finish = (winners) => once(() => closeIf(command("Finish", { winners })));

byId("end-as-it-stands").addEventListener("click", finish(null));

byId("open-card-end").addEventListener("click", () => {
  const { name, players } = state.game;
  const winner = (player, seat) => el("button", { type: "button", class: "seat", "data-seat": seat, onclick: finish([seat]) }, named(player.name));
  refill(byId("card-winners"), players.map(winner));
  setText(byId("end-as-it-stands"), pageOf(name).standsAs ?? "Nobody wins");
  dialog.showModal();
});

onCardGame(null, (_, { winners }) => (byId("open-card-end").hidden = winners !== null));
