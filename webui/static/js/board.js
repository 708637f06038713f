// The board as read.

import { byId, count, el, face, spelled } from "./dom.js";
import { onChange } from "./server.js";
import { correctSquare, typeFrom } from "./square.js";
import { lastLay } from "./turn.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const board = byId("board");
let squares = [];

function layOut([rows, cols]) {
  squares = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) =>
      el("button", {
        "data-square": [row, col],
        tabindex: -1,
        onkeydown: (event) => moveFocus(event, row, col),
      }),
    ),
  );
  squares[rows >> 1][cols >> 1].tabIndex = 0;
  board.style.setProperty("--rows", rows);
  board.style.setProperty("--cols", cols);
  board.replaceChildren(...squares.flat());
}

function moveFocus(event, row, col) {
  const [down, across] = ARROWS[event.key] ?? [];
  const next = squares[row + down]?.[col + across];
  if (!next) return;
  event.preventDefault();
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
}

onChange("game", (game, before) => {
  if (!game) return;
  if (String(game.shape) !== String(before?.shape)) layOut(game.shape);
  const tiles = new Map(game.tiles.map((tile) => [String(tile.square), tile]));
  const [starts, doubtful] = [game.starts, game.doubtful].map((list) => new Set(list.map(String)));
  const latest = lastLay(game)?.id;
  let doubts = 0;

  for (const button of squares.flat()) {
    const key = button.dataset.square;
    const square = key.split(",").map(Number);
    const tile = tiles.get(key);
    const unsure = tile ? !tile.sure : doubtful.has(key);
    const looks = { start: !tile && starts.has(key), latest: tile?.turn === latest && latest, unsure };
    const words = [tile ? spelled(tile.letter) : "empty", tile?.stage === "open" && "new", unsure && "unsure"];
    doubts += unsure;
    button.className = [tile?.stage, ...Object.keys(looks).filter((look) => looks[look])].join(" ");
    button.textContent = tile ? face(tile.letter) : "";
    button.ariaLabel = `Row ${square[0] + 1}, column ${square[1] + 1}: ${words.filter(Boolean).join(", ")}`;
    button.onclick = () => (tile || unsure ? correctSquare(square, tile) : typeFrom(square));
  }
  byId("board-hint").textContent = hint(doubts, game.lifted);
});

function hint(doubts, lifted) {
  if (doubts) return `Unsure of ${count(doubts, "square")}, marked “?”. Tap to confirm or correct.`;
  if (lifted) return `${count(lifted, "older tile")} left the board. The points stand.`;
  return "Tap a tile to correct it, or an empty square to type a word.";
}
