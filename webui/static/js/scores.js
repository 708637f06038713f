// The totals.

import { byId, el, refiller } from "./dom.js";
import { take } from "./scene/offers.js";
import { onChange, once, state } from "./server.js";

function scoreCard({ name, total, seated, note, moving, offer }, seat) {
  const tap = offer && { title: offer.label, onclick: once(() => take(offer)) };
  return el(
    offer ? "button" : "div",
    { class: seated ? "score" : "score away", "data-seat": seat, "data-key": seat, "aria-current": moving, ...tap },
    el("span", { class: "player" }, el("span", { class: "name", dir: "auto" }, name), el("span", { class: "note" }, seated ? note : "has left")),
    el("span", { class: "clock", role: "timer", hidden: "" }),
    total !== null && el("span", { class: "total" }, String(total).replace("-", "−")),
  );
}

const showCards = refiller(byId("scores"), (cards) => cards.map(scoreCard));

onChange(["game", "scene"], (game, before) => {
  if (!game) return;
  const { notes, seats } = state.scene;
  showCards(game.players.map((player, seat) => ({ ...player, note: notes[seat], moving: seat === game.mover, offer: seats[seat] })));
  // On a phone, many totals are one row that scrolls.
  const [row, mover] = [byId("scores"), byId("scores").children[game.mover]];
  if (mover && game.mover !== before?.mover) row.scrollLeft = mover.offsetLeft - (row.clientWidth - mover.clientWidth) / 2;
});
