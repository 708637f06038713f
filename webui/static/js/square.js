// What a tap on a square opens: correcting it, or typing a word from it.

import { byId, dialogWith, spelled } from "./dom.js";
import { command, state } from "./server.js";
import { lastLay } from "./turn.js";

const CLOSEUP_SQUARES = 3;
let target = {};

const correct = (symbol) => command("Correct", { ...target, symbol });
const correcting = dialogWith("correct", (fields) => correct(fields.other.value));
const typing = dialogWith("typing", (fields, event) =>
  command("TypeWord", { square: target.square, direction: event.submitter.value, text: fields.word.value }),
);

correcting.dialog.addEventListener("click", ({ target: button }) => {
  if (button.matches("button[value]")) correcting.closeIf(correct(button.value));
});

correcting.dialog.addEventListener("keydown", (event) => {
  const plain = !event.ctrlKey && !event.metaKey && event.target !== correcting.fields.other;
  if (plain && /^[\p{L}*.]$/u.test(event.key)) correcting.closeIf(correct(event.key));
});

const nameOf = (turn) => state.game.players[turn.seat].name;

export function correctSquare(square, tile) {
  const { game } = state;
  // A tile that the camera missed belongs to the turn in progress, or else to the last one.
  const turn = tile ? game.turns.find(({ id }) => id === tile.turn) : !game.open && lastLay(state.game);
  showCorrection(square, tile, turn);
}

function showCorrection(square, tile, turn) {
  target = { square, turn: turn?.id };
  const whose = turn ? `${nameOf(turn)}'s turn` : "this turn";
  byId("as-read").textContent = tile
    ? `${tile.sure ? "Now" : "The best guess is"} ${spelled(tile.letter)}, in ${whose}.`
    : `A tile here goes into ${whose}.`;
  for (const key of correcting.dialog.querySelectorAll(".keys button")) {
    key.ariaPressed = key.value === tile?.letter;
  }
  showCloseup(square, turn?.evidence);
  correcting.fields.other.value = "";
  correcting.dialog.showModal();
}

function showCloseup([row, col], evidence) {
  const closeup = byId("closeup");
  closeup.hidden = !Number.isInteger(evidence);
  if (closeup.hidden) return;
  const { key, shape } = state.game;
  const side = 132 / CLOSEUP_SQUARES;
  closeup.style.backgroundImage = `url(/internal/evidence/${evidence}?game=${key})`;
  closeup.style.backgroundSize = `${shape[1] * side}px ${shape[0] * side}px`;
  closeup.style.backgroundPosition = `${(1 - col) * side}px ${(1 - row) * side}px`;
}

export function typeFrom(square) {
  target = { square };
  const last = lastLay(state.game);
  byId("missed").hidden = !last;
  if (last) byId("missed").textContent = `No, ${nameOf(last)}'s last turn put a tile here`;
  typing.fields.word.value = "";
  typing.dialog.showModal();
}

byId("missed").addEventListener("click", () => {
  typing.dialog.close();
  showCorrection(target.square, null, lastLay(state.game));
});

byId("type-from-here").addEventListener("click", () => {
  correcting.dialog.close();
  typeFrom(target.square);
});
