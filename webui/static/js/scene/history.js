// The moves so far, newest first.

import { byId, el, listRefiller } from "../dom.js";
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

const names = () => state.game.players.map(({ name }) => name);

/** With no move, the rulings are on questions about no one move. */
function item({ move, rulings }) {
  const notes = rulings.map((ruling) => rulingNote(ruling, names()));
  if (!move) return el("li", { class: "rulings" }, notes);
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
    notes,
    more(move),
  );
}

const showMoves = listRefiller(byId("moves"), item);

byId("earlier-moves").addEventListener("click", () => askForWholeHistory(true));

onChange(["game", "scene"], (game, before) => {
  if (before && game?.key !== before.key) askForWholeHistory(false);
  if (!game) return;
  const { history, faces } = state.scene;
  // What is spoken tells the totals of the moment, and so would make every move new at every turn.
  const moves = history.items.map((move) => ({ ...move, spoken: "" }));
  const items = [null, ...moves].map((move) => ({ move, rulings: game.rulings.filter((ruling) => ruling.move === (move?.id ?? null)) }));
  showMoves(items.filter(({ move, rulings }) => move || rulings.length), history.items.some(({ cards }) => cards) && faces, game.key, names());
  byId("earlier-moves").hidden = !history.hasMore;
});
