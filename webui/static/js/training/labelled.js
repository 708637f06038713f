// An example's picture, with its labels drawn on it.

import { steerByArrows } from "../arrows.js";
import { el, svg } from "../dom.js";
import { face } from "../pieces/tiles.js";
import { pictureOf } from "./subject.js";

export const LIES = ["Face up", "Face down", "Partly covered"];
export const NO_LETTER = { "*": "Blank", ".": "No tile", "?": "Not sure" };

function squares(rows, chosen, choose) {
  const square = (symbol, row, col) => {
    const key = `${row},${col}`;
    const about = { "aria-label": `Row ${row + 1}, column ${col + 1}: ${NO_LETTER[symbol] ?? symbol}`, "aria-pressed": key === String(chosen) };
    const label = symbol !== "." && el("span", { class: symbol === "?" ? "unknown" : "" }, face(symbol));
    return el("button", { type: "button", "data-key": key, ...about, onclick: () => choose([row, col]) }, label);
  };
  const grid = el("span", { class: "squares" }, steerByArrows(rows.map((symbols, row) => [...symbols].map((symbol, col) => square(symbol, row, col)))));
  grid.style.setProperty("--rows", rows.length);
  grid.style.setProperty("--cols", [...rows[0]].length);
  return grid;
}

function outlines(cards, chosen, choose) {
  const outline = ({ corners, lie }, number) => {
    const pick = (event) => {
      event.preventDefault();
      event.stopPropagation();
      choose(corners);
    };
    const onkeydown = (event) => ["Enter", " "].includes(event.key) && pick(event);
    const about = { "aria-label": `Card ${number + 1}: ${LIES[lie]}`, "aria-pressed": String(corners) === String(chosen) };
    const tappable = choose && { role: "button", tabindex: 0, "data-key": number, ...about, onclick: pick, onkeydown };
    return svg("polygon", { points: corners.join(" "), "data-lie": lie, ...tappable });
  };
  return svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, cards.map(outline));
}

/** `choose` is given a square, or a card's corners. Without it, this is a thumbnail. */
export function labelled({ id, rows, cards }, chosen, choose) {
  const picture = el("img", { src: pictureOf(id), alt: "", loading: choose ? "eager" : "lazy" });
  const box = el("span", { class: "labelled" }, picture, cards ? outlines(cards, chosen, choose) : choose && squares(rows, chosen, choose));
  picture.addEventListener("load", () => box.style.setProperty("--shape", picture.naturalWidth / picture.naturalHeight));
  return box;
}
