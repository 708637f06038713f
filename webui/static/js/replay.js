// A saved game, move by move.

import { chart } from "./chart.js";
import { byId, clock, dialogWith, el, named, refill, setText, toast } from "./dom.js";
import { diagramOf, figure, photoOf } from "./exhibit.js";
import { rulingNote } from "./rulings.js";
import { get } from "./server.js";

const { dialog, fields } = dialogWith("replay", () => true);
let game;

function showMove(index) {
  const { id, players, lines, started } = game;
  const { seat, text, time, points, scores, exhibit, rulings } = lines[index];
  const urlOf = (number) => `/internal/games/${id}/evidence/${number}?started=${Date.parse(started)}`;
  const scored = lines.filter((line) => line.scores?.length);
  const who = seat !== null && el("strong", { class: "who", "data-seat": seat }, named(players[seat]), " ");
  const earned = points ? el("strong", {}, ` ${points > 0 ? "+" : "−"}${Math.abs(points)}`) : null;
  // Questions about no one move, such as whether to end, are told with the last.
  const settled = index === lines.length - 1 ? [...rulings, ...game.rulings] : rulings;
  fields.move.value = index;
  byId("earlier").disabled = index === 0;
  byId("later").disabled = index === lines.length - 1;
  setText(byId("replay-place"), `${index + 1} of ${lines.length}, at ${clock(time)}`);
  refill(byId("replay-line"), el("p", {}, who, text, earned), settled.map((ruling) => rulingNote(ruling, players)));
  refill(byId("replay-exhibits"), figure(diagramOf(exhibit), "As read"), figure(photoOf(exhibit, urlOf), "The photo"));
  refill(byId("replay-chart"), scores?.length > 0 && chart(players, game.opening, scored.map((line) => line.scores), scored.indexOf(lines[index])));
}

export async function replay(id) {
  game = await get(`games/${id}`);
  if (!game) return;
  if (!game.lines.length) return toast("Nothing was played in that game.");
  fields.move.max = game.lines.length - 1;
  showMove(0);
  dialog.showModal();
}

fields.move.addEventListener("input", () => showMove(fields.move.valueAsNumber));
byId("earlier").addEventListener("click", () => showMove(fields.move.valueAsNumber - 1));
byId("later").addEventListener("click", () => showMove(fields.move.valueAsNumber + 1));
