// The totals.

import { byId, el, refiller } from "./dom.js";
import { pageOf } from "./games.js";
import { isHost, onChange, once, state } from "./server.js";

function scoreCard({ name, total, seated, note, moving, picks }, seat) {
  const pick = picks && { title: `Make it ${name}'s turn`, onclick: once(() => pageOf(state.game.name).pickPlayer(seat)) };
  return el(
    picks ? "button" : "div",
    { class: seated ? "score" : "score away", "data-seat": seat, "data-key": seat, "aria-current": moving, ...pick },
    el("span", { class: "player" }, el("span", { class: "name", dir: "auto" }, name), el("span", { class: "note" }, note)),
    total !== null && el("span", { class: "total" }, String(total).replace("-", "−")),
  );
}

const showCards = refiller(byId("scores"), (cards) => cards.map(scoreCard));

onChange("game", (game) => {
  if (!game) return;
  const page = pageOf(game.name);
  const card = (player, seat) => ({
    ...player,
    note: player.seated ? page.playerNote?.(seat) : "has left",
    moving: seat === game.mover,
    picks: isHost && player.seated && game.mover !== null && "pickPlayer" in page,
  });
  showCards(game.players.map(card));
});
