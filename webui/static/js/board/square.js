// What a tap on a square opens: correcting it, or typing a word from it.

import { byId, dialogWith, el, refill } from "../dom.js";
import { evidenceUrl } from "../exhibit.js";
import { spelled } from "../pieces/tiles.js";
import { command, nameOf, state } from "../server.js";

const CLOSEUP_SQUARES = 3;
const CLOSEUP_REM = 8.25;
let target = {};

const board = () => state.scene.board;
const closedTurn = (id) => (id === null ? null : { id, ...board().turns[id] });

const correct = (symbol) =>
  correcting.fields.stacked.checked
    ? command("Stack", { square: target.square, symbol })
    : command("Correct", { ...target, symbol });
const correcting = dialogWith("correct", (fields) => correct(fields.other.value));
const typing = dialogWith("typing", (fields, { submitter: { value: direction } }) => {
  const text = fields.word.value;
  const back = fields.endsHere.checked ? (text.match(/[^\s\p{M}]/gu)?.length ?? 1) - 1 : 0;
  const [row, col] = target.square;
  return command("TypeWord", { square: direction === "down" ? [row - back, col] : [row, col - back], direction, text });
});

correcting.dialog.addEventListener("click", ({ target: button }) => {
  if (button.matches("button[value]")) correcting.closeIf(correct(button.value));
});

correcting.dialog.addEventListener("keydown", (event) => {
  const plain = !event.ctrlKey && !event.metaKey && event.target !== correcting.fields.other;
  if (plain && /^[\p{L}*.]$/u.test(event.key)) correcting.closeIf(correct(event.key));
});

export function correctSquare(square, tile) {
  // A tile that the camera missed belongs to the turn in progress, or else to the last one.
  const isOpen = board().tiles.some(({ stage }) => stage === "open");
  showCorrection(square, tile, closedTurn(tile ? tile.turn : isOpen ? null : board().latest));
}

function showCorrection(square, tile, turn) {
  const { fields, dialog } = correcting;
  target = { square, turn: turn?.id };
  const whose = turn ? `${nameOf(turn.seat)}'s turn` : "this turn";
  byId("as-read").textContent = tile
    ? `${tile.sure ? "Now" : "The best guess is"} ${spelled(tile.letter)}, in ${whose}.`
    : `A tile here goes into ${whose}.`;
  const key = (letter) => el("button", { type: "button", class: "tile", value: letter, "aria-pressed": letter === tile?.letter }, letter);
  refill(dialog.querySelector(".keys"), [...board().alphabet].map(key));
  showCloseup(square, turn);
  dialog.querySelector("form").reset();
  fields.stacked.parentElement.hidden = tile?.stage !== "laid" || !board().may_lay;
  byId("type-from-here").hidden = !board().may_lay;
  dialog.showModal();
}

function showCloseup([row, col], turn) {
  const closeup = byId("closeup");
  closeup.hidden = !turn?.scope;
  if (closeup.hidden) return;
  const [top, left, rows, cols] = turn.scope;
  const side = CLOSEUP_REM / CLOSEUP_SQUARES;
  closeup.style.backgroundImage = `url(${evidenceUrl(turn.photo)})`;
  closeup.style.backgroundSize = `${cols * side}rem ${rows * side}rem`;
  closeup.style.backgroundPosition = `${(1 + left - col) * side}rem ${(1 + top - row) * side}rem`;
}

export function typeFrom(square) {
  const last = closedTurn(board().latest);
  if (!board().may_lay) return last && showCorrection(square, null, last);
  target = { square };
  byId("missed").hidden = !last;
  if (last) byId("missed").textContent = `No, ${nameOf(last.seat)}'s last turn put a tile here`;
  typing.dialog.querySelector("form").reset();
  // With no board, a long word may start on a square that is not drawn yet.
  typing.fields.endsHere.parentElement.hidden = board().shape !== null;
  typing.dialog.showModal();
}

byId("missed").addEventListener("click", () => {
  typing.dialog.close();
  showCorrection(target.square, null, closedTurn(board().latest));
});

byId("flipped").addEventListener("click", () => typing.closeIf(command("Correct", { square: target.square, symbol: "*" })));

byId("type-from-here").addEventListener("click", () => {
  correcting.dialog.close();
  typeFrom(target.square);
});
