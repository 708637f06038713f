// The board as read, and the countdown that closes a turn.

import { steerByArrows } from "../arrows.js";
import { byId, el, refill, setText } from "../dom.js";
import { face, spelled } from "../pieces/tiles.js";
import { onChange, state } from "../server.js";
import { showPremium } from "./premiums.js";
import { correctSquare, typeFrom } from "./square.js";

const STAGES = { open: "new", lift: "to be lifted", leaving: "taken off" };
const board = byId("board");
let squares = new Map(); // the buttons, by their keys
let contents = new Map(); // of the squares that are not bare, as drawn
let groundShown;
let windowShown;

/** With no printed board the window moves as the crossword grows, and squares can be negative. */
function layOut([top, left, rows, cols]) {
  const button = (square) => el("button", { "data-square": square, "data-key": square, onclick: () => tap(square) });
  const grid = Array.from({ length: rows }, (_, row) => Array.from({ length: cols }, (_, col) => button([top + row, left + col])));
  squares = new Map(grid.flat().map((one) => [one.dataset.square, one]));
  board.style.setProperty("--rows", rows);
  board.style.setProperty("--cols", cols);
  refill(board, steerByArrows(grid));
}

function tap(square) {
  const { tile, unsure } = contents.get(String(square)) ?? {};
  if (unsure || (tile && tile.stage !== "lift")) correctSquare(square, tile);
  else typeFrom(square);
}

function contentsOf({ tiles, starts, doubtful, latest }) {
  const all = new Map(starts.map((square) => [String(square), { start: true }]));
  for (const key of doubtful.map(String)) all.set(key, { ...all.get(key), unsure: true });
  for (const tile of tiles) all.set(String(tile.square), { tile, unsure: !tile.sure, latest: latest !== null && tile.turn === latest });
  return all;
}

function draw(button, { tile, start, latest, unsure } = {}) {
  const { window, premiums, values } = state.scene.board;
  const [row, col] = button.dataset.square.split(",").map(Number);
  const name = tile?.letter === "*" && tile.stands_for;
  const looks = { start, latest, stacked: tile?.stacked, unsure, blank: name, pair: (name || tile?.letter)?.length > 1 };
  const premium = showPremium(button, tile ? null : premiums[row]?.[col]);
  const words = [tile ? spelled(tile.letter) : "empty", name && `as ${name}`, premium, STAGES[tile?.stage], start && "a starting square", looks.stacked && "stacked", unsure && "unsure"];
  button.className = [tile?.stage, ...Object.keys(looks).filter((look) => looks[look])].join(" ");
  button.textContent = tile ? name || face(tile.letter) : "";
  button.dataset.value = values[tile?.letter] ?? "";
  button.ariaLabel = `Row ${row - window[0] + 1}, column ${col - window[1] + 1}: ${words.filter(Boolean).join(", ")}`;
}

function show(shown) {
  const { window, shape, hint, premiums, values } = shown;
  if (String(window) !== windowShown) layOut(window);
  const [before, ground] = [contents, JSON.stringify([window, premiums, values])];
  contents = contentsOf(shown);
  // A turn changes a few squares, and touching the others would have all of them laid out again.
  const isChanged = (key) => ground !== groundShown || JSON.stringify(before.get(key)) !== JSON.stringify(contents.get(key));
  for (const [key, button] of squares) if (isChanged(key)) draw(button, contents.get(key));
  [windowShown, groundShown] = [String(window), ground];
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
