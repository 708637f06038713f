// The moves so far, newest first.

import { byId, el, refiller } from "../dom.js";
import { rulingNote } from "../rulings.js";
import { askForWholeHistory, onChange, state } from "../server.js";
import { buttons, group, offerButton, photo, rows, who } from "./parts.js";

const unfolded = new Set();

/** The picture is fetched only when it is asked for. */
function more(move) {
  if (move.photo === null && !move.more.length) return null;
  const key = `${state.game.key} ${move.id}`;
  const folded = el(
    "details",
    { open: unfolded.has(key) ? "" : null, ontoggle: () => (folded.open ? unfolded.add(key) : unfolded.delete(key)) },
    el("summary", { "data-key": key }, move.more.length ? "More" : "Photo"),
    buttons(move.more, move.id),
    photo(move.photo),
  );
  return folded;
}

/** With null, those on questions about no one move. */
function rulingsOn(id) {
  const { players, rulings } = state.game;
  return rulings.filter(({ move }) => move === id).map((ruling) => rulingNote(ruling, players.map(({ name }) => name)));
}

function item(move) {
  const { id, seat, text, cards, points, offers } = move;
  return el(
    "li",
    { "data-seat": seat, class: move.struck ? "struck" : null },
    el(
      "div",
      { class: "heading" },
      el("p", {}, who(seat), text),
      cards?.cards.length > 0 && group(cards, id),
      offers.map((offer) => offerButton(offer, id)),
      points !== null && el("span", { class: "points" }, `+${points}`),
    ),
    rows(move.rows, id),
    rulingsOn(id),
    more(move),
  );
}

const showMoves = refiller(byId("moves"), (moves) => [rulingsOn(null).length > 0 && el("li", { class: "rulings" }, rulingsOn(null)), moves.map(item)]);

byId("earlier-moves").addEventListener("click", () => askForWholeHistory(true));

onChange(["game", "scene"], (game, before) => {
  if (before && game?.key !== before.key) askForWholeHistory(false);
  if (!game) return;
  const { history, faces } = state.scene;
  showMoves(history.items, faces, game.key, game.rulings);
  byId("earlier-moves").hidden = !history.hasMore;
});
