// The totals, and the turn in progress.

import { byId, count, el, refill, setText, tiled } from "./dom.js";
import { onChange, state, tap } from "./server.js";
import { foulsOf, wordsOf } from "./turn.js";

byId("done").addEventListener("click", tap("Done"));
byId("pass").addEventListener("click", tap("PassTurn"));
byId("undo").addEventListener("click", tap("Undo"));
byId("new-theme").addEventListener("click", tap("NewTheme"));

function scoreCard({ name, total }, seat) {
  return el(
    "button",
    {
      "data-seat": seat,
      "data-key": seat,
      "aria-current": seat === state.game.mover,
      title: `Make it ${name}'s turn`,
      onclick: tap("Give", { seat }),
    },
    el("bdi", { class: "name" }, name),
    el("span", { class: "total" }, String(total)),
  );
}

function openTurn(game) {
  const comings = [
    game.leaving && el("p", {}, `${count(game.leaving, "tile")} taken off the board.`),
    game.returning && el("p", {}, `${count(game.returning, "tile")} put back, for no new points.`),
  ].filter(Boolean);
  if (!game.open) return comings.length ? comings : el("p", { class: "quiet" }, "Lay your tiles, or tap a square to type them.");
  const sum = `${count(game.open.tiles.length, "tile")} so far`;
  const note = el("span", { class: "quiet" }, game.closesItself ? sum : `${sum}. Tap Done to score.`);
  return [...comings, el("div", { class: "plays" }, wordsOf(game.open).map(tiled), note), ...foulsOf(game.open)];
}

onChange("game", (game) => {
  if (!game) return;
  refill(byId("scores"), game.players.map(scoreCard));
  byId("now").dataset.seat = game.mover;
  refill(byId("mover"), el("bdi", {}, game.players[game.mover].name), "'s turn");
  byId("theme-card").hidden = !game.theme;
  setText(byId("theme"), game.theme ?? "");
  refill(byId("open-turn"), openTurn(game));
  byId("done").disabled = !game.open && !game.leaving && !game.returning;
  byId("pass").disabled = Boolean(game.open);
  byId("undo").disabled = !game.undo;
  byId("undo").title = game.undo ? `Undo ${game.undo}` : "";
});

function showCountdown() {
  const { game, camera } = state;
  const countdown = byId("countdown");
  if (countdown.classList.toggle("idle", !game?.closesItself || camera.closesIn === null)) return;
  countdown.querySelector("progress").value = camera.closesIn / game.countdown;
  setText(countdown.querySelector("span"), `Scoring in ${Math.max(1, Math.ceil(camera.closesIn))}`);
}

onChange("game", showCountdown);
onChange("camera", showCountdown);
