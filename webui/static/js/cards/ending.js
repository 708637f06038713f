// Ending a game from the shared screen.

import { byId, dialogWith, el, named, refill, setText } from "../dom.js";
import { pageOf } from "../games.js";
import { command, once, state } from "../server.js";
import { onAnyCardGame } from "./game.js";

const { dialog, closeIf } = dialogWith("card-end", () => true);
const finish = (winners) => once(() => closeIf(command("Finish", { winners })));

function sharing(players) {
  const boxes = players.map(() => el("input", { type: "checkbox" }));
  const share = () => closeIf(command("Finish", { winners: [...boxes.keys()].filter((seat) => boxes[seat].checked) }));
  return el(
    "details",
    {},
    el("summary", {}, "Several share the win"),
    players.map(({ name }, seat) => el("label", { class: "check" }, boxes[seat], named(name))),
    el("button", { type: "button", onclick: once(share) }, "They share it"),
  );
}

byId("end-as-it-stands").addEventListener("click", finish(null));

byId("open-card-end").addEventListener("click", () => {
  const { name, players } = state.game;
  const winner = (player, seat) => el("button", { type: "button", class: "seat", "data-seat": seat, onclick: finish([seat]) }, named(player.name));
  refill(byId("card-winners"), players.map(winner), players.length > 1 && sharing(players));
  setText(byId("end-as-it-stands"), pageOf(name).standsAs ?? "Nobody wins");
  dialog.showModal();
});

onAnyCardGame((_, { winners }) => (byId("open-card-end").hidden = winners !== null));
