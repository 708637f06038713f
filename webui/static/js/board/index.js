// The board as read, and the countdown that closes a turn.

import { steerByArrows } from "../arrows.js";
import { byId, el, refill, setText } from "../dom.js";
import { face, spelled } from "../pieces/tiles.js";
import { onChange, state } from "../server.js";
import { showPremium } from "./premiums.js";
import { correctSquare, typeFrom } from "./square.js";

const STAGES = { open: "new", lift: "to be lifted", leaving: "taken off" };
const board = byId("board");
const drawnAs = new WeakMap();
let squares = [];
let windowShown;

/** With no printed board the window moves as the crossword grows, and squares can be negative. */
function layOut([top, left, rows, cols]) {
  const square = (key) => el("button", { "data-square": key, "data-key": key });
  squares = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => square([top + row, left + col])));
  board.style.setProperty("--rows", rows);
  board.style.setProperty("--cols", cols);
  refill(board, steerByArrows(squares));
}

function show({ window, shape, tiles, starts, doubtful, latest, hint, premiums, values }) {
  if (String(window) !== windowShown) layOut(window);
  windowShown = String(window);
  const [top, left] = window;
  const tileAt = new Map(tiles.map((tile) => [String(tile.square), tile]));
  const [startKeys, doubtfulKeys] = [starts, doubtful].map((list) => new Set(list.map(String)));

  for (const button of squares.flat()) {
    const key = button.dataset.square;
    const square = key.split(",").map(Number);
    const tile = tileAt.get(key);
    const unsure = tile ? !tile.sure : doubtfulKeys.has(key);
    const name = tile?.letter === "*" && tile.stands_for;
    const looks = { start: !tile && startKeys.has(key), latest: latest !== null && tile?.turn === latest, stacked: tile?.stacked, unsure, blank: name, pair: (name || tile?.letter)?.length > 1 };
    const bonus = tile ? null : premiums[square[0]]?.[square[1]];
    button.onclick = () => (unsure || (tile && tile.stage !== "lift") ? correctSquare(square, tile) : typeFrom(square));
    // A turn changes a few squares, and touching the others would have all of them laid out again.
    const drawn = JSON.stringify([tile, looks, bonus, values[tile?.letter]]);
    if (drawn === drawnAs.get(button)) continue;
    drawnAs.set(button, drawn);
    const premium = showPremium(button, bonus);
    const words = [tile ? spelled(tile.letter) : "empty", name && `as ${name}`, premium, STAGES[tile?.stage], looks.start && "a starting square", looks.stacked && "stacked", unsure && "unsure"];
    button.className = [tile?.stage, ...Object.keys(looks).filter((look) => looks[look])].join(" ");
    button.textContent = tile ? name || face(tile.letter) : "";
    button.dataset.value = values[tile?.letter] ?? "";
    button.ariaLabel = `Row ${square[0] - top + 1}, column ${square[1] - left + 1}: ${words.filter(Boolean).join(", ")}`;
  }
  board.classList.toggle("improv", !shape);
  board.inert = state.game.winners !== null;
  setText(byId("board-hint"), hint);
}

onChange("scene", (scene) => {
  byId("tiles").hidden = byId("countdown").hidden = !scene?.board;
  if (scene?.board) show(scene.board);
});

onChange(["camera", "scene"], ({ closesIn }) => {
  const [countdown, seconds] = [byId("countdown"), state.scene?.board?.countdown];
  if (countdown.classList.toggle("idle", !seconds || closesIn === null)) return;
  countdown.querySelector("progress").value = closesIn / seconds;
  setText(countdown.querySelector("span"), `Scoring in ${Math.max(1, Math.ceil(closesIn))}`);
});
