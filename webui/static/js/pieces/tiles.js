// Letters, drawn as tiles.

import { el } from "../dom.js";

export const face = (letter) => (letter === "*" ? "✱" : letter);

export const spelled = (word) => word.replaceAll("*", " blank ").trim();

/** A space parts two words, a small letter is a blank, and brackets make one tile of two letters. */
export const tiled = (words) => words.split(" ").map(tiledWord);

const tilesIn = (word) => [...word.matchAll(/\[(.+?)\]|./gu)].map(([letter, pair]) => pair ?? letter);

const tiledWord = (word) =>
  el(
    "span",
    { class: "word", role: "img", "aria-label": spelled(tilesIn(word).join("")) },
    tilesIn(word).map((letter) => el("span", { class: letter === letter.toUpperCase() || letter === "ß" ? "tile" : "tile blank" }, face(letter))),
  );

/** A board that is only to be looked at. */
export function boardDiagram({ rows, marks }) {
  const marked = new Set(marks.map(String));
  const square = (letter, row, col) =>
    el("span", { class: `${letter === "." ? "" : "laid"} ${marked.has(`${row},${col}`) ? "marked" : ""}` }, letter !== "." && face(letter));
  const squares = rows.map((letters, row) => [...letters].map((letter, col) => square(letter, row, col)));
  const board = el("div", { class: "board", role: "img", "aria-label": "The board as read" }, squares);
  board.style.setProperty("--rows", rows.length);
  board.style.setProperty("--cols", squares[0].length);
  return board;
}
