// The board as read.

import { steerByArrows } from "../arrows.js";
import { byId, count, el, refill, setText } from "../dom.js";
import { correctSquare, typeFrom } from "./square.js";
import { face, spelled } from "./tiles.js";
import { lastLay, mayLay, onLingo } from "./turn.js";

const STAGES = { open: "new", lift: "to be lifted", leaving: "taken off" };
const board = byId("board");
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

onLingo((lingo, game) => {
  if (String(lingo.window) !== windowShown) layOut(lingo.window);
  windowShown = String(lingo.window);
  const [top, left] = lingo.window;
  const tiles = new Map(lingo.tiles.map((tile) => [String(tile.square), tile]));
  const [starts, doubtful] = [lingo.starts, lingo.doubtful].map((list) => new Set(list.map(String)));
  const latest = lastLay(lingo);
  let doubts = 0;

  for (const button of squares.flat()) {
    const key = button.dataset.square;
    const square = key.split(",").map(Number);
    const tile = tiles.get(key);
    const unsure = tile ? !tile.sure : doubtful.has(key);
    const looks = { start: !tile && starts.has(key), latest: tile && tile.turn === latest?.id, stacked: tile?.stacked, unsure };
    const words = [tile ? spelled(tile.letter) : "empty", STAGES[tile?.stage], looks.start && "a starting square", looks.stacked && "stacked", unsure && "unsure"];
    doubts += unsure;
    button.className = [tile?.stage, ...Object.keys(looks).filter((look) => looks[look])].join(" ");
    button.textContent = tile ? face(tile.letter) : "";
    button.ariaLabel = `Row ${square[0] - top + 1}, column ${square[1] - left + 1}: ${words.filter(Boolean).join(", ")}`;
    button.onclick = () => (unsure || (tile && tile.stage !== "lift") ? correctSquare(square, tile) : typeFrom(square));
  }
  board.classList.toggle("improv", !lingo.shape);
  board.inert = game.winners !== null;
  setText(byId("board-hint"), board.inert ? "" : hint(doubts, lingo.lifted));
});

function hint(doubts, lifted) {
  if (doubts) return `Unsure of ${count(doubts, "square")}, marked “?”. Tap to confirm or correct.`;
  if (lifted) return `${count(lifted, "older tile")} left the board. The points stand.`;
  return mayLay() ? "Tap a tile to correct it, or an empty square to type a word." : "Tap a tile to correct it.";
}
