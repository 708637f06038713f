// Who is at the table, and the count of their tiles and the bag's.

import { byId, count, dialogWith, el, named, refiller } from "../dom.js";
import { actsFor, command, isHost, nameOf, once, state } from "../server.js";
import { onLingo } from "./turn.js";

const { dialog, fields, closeIf } = dialogWith("players", async () => {
  if (await command("Arrive", { name: fields.newcomer.value })) fields.newcomer.value = "";
});

byId("open-players").addEventListener("click", () => dialog.showModal());

byId("stop").addEventListener(
  "click",
  once(() => closeIf(isHost ? command("Stop") : command("NoPlayLeft", { turns: state.lingo.turns.length, by: state.you.seat }))),
);

function counter(seat, tiles, label) {
  const step = (by, sign, word) => {
    const onclick = () => command("Nudge", { seat, by });
    const button = el("button", { type: "button", class: "small", "data-key": `${seat}-${word}`, "aria-label": `${label}: one ${word}`, onclick }, sign);
    button.disabled = tiles + by < 0 || (seat !== null && tiles + by > Number(dialog.querySelector("[data-rack]").dataset.rack));
    return actsFor(seat) && button;
  };
  return el("span", { class: "counter" }, step(-1, "−", "fewer"), el("span", {}, count(tiles, "tile")), step(1, "+", "more"));
}

export const rackRow = (seat, tiles, ...more) =>
  el("li", { "data-seat": seat }, el("strong", { class: "who" }, named(nameOf(seat))), more, counter(seat, tiles, nameOf(seat)));

function leaveButton(seat) {
  const leave = () => confirm(`${nameOf(seat)} leaves the game, and their tiles go back in the bag?`) && command("Leave", { seat });
  return actsFor(seat) && el("button", { type: "button", class: "link", "aria-label": `${nameOf(seat)} leaves`, onclick: once(leave) }, "Leave");
}

const showRows = refiller(byId("racks"), ({ bag, racks }, players) => [
  players.map(({ seated }, seat) => seated && rackRow(seat, racks[seat], leaveButton(seat))),
  el("li", {}, el("strong", { class: "who" }, "The bag"), counter(null, bag, "The bag")),
]);

onLingo(({ stock, ending }, { players }) => {
  byId("open-players").hidden = ending !== null;
  if (ending) return dialog.close();
  showRows(stock, players.map(({ name, seated }) => ({ name, seated })), state.you.seat);
});
