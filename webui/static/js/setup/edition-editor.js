// Editing an edition's letters and premium squares.

import { steerByArrows } from "../arrows.js";
import { KINDS, showPremium } from "../board/premiums.js";
import { byId, dialogWith, el, refill } from "../dom.js";
import { get, once, post } from "../server.js";
import { chosenEdition, listEditions } from "./editions.js";

const [letters, board] = [byId("edition-letters"), byId("edition-board")];
let premiums = [];

const { dialog, fields, closeIf } = dialogWith("edition-editor", async () => {
  const rows = [...letters.rows].map((row) => [...row.querySelectorAll("input")]).filter(([symbol]) => symbol.value.trim());
  const edition = {
    name: fields.title.value,
    letters: rows.map(([symbol, tiles, points]) => [symbol.value, tiles.valueAsNumber, points.valueAsNumber]),
    blanks: fields.blanks.valueAsNumber,
    board: premiums.map((row) => row.join("")),
  };
  const saved = await get("editions", { method: "POST", body: JSON.stringify(edition) });
  if (saved) await listEditions(saved.name);
  return saved;
});

function letterRow([symbol, tiles, points]) {
  const number = (value, min, what) => el("input", { type: "number", min, value, required: "", "aria-label": `${what} ${symbol || "the new letter"}` });
  const inputs = [el("input", { value: symbol, maxlength: 2, autocomplete: "off", "aria-label": "Letter" }), number(tiles, 1, "Tiles of"), number(points, 0, "Points for")];
  return el("tr", {}, inputs.map((input) => el("td", {}, input)));
}

function cycle(row, col) {
  const [kind, last] = [KINDS[(KINDS.indexOf(premiums[row][col]) + 1) % KINDS.length], premiums.length - 1];
  const mirrored = (at) => (fields.mirrors.checked ? [at, last - at] : [at]);
  for (const r of mirrored(row)) for (const c of mirrored(col)) premiums[r][c] = kind;
  paint();
}

function paint() {
  for (const [index, square] of [...board.children].entries()) {
    const [row, col] = [Math.floor(index / premiums.length), index % premiums.length];
    square.ariaLabel = `Row ${row + 1}, column ${col + 1}: ${showPremium(square, premiums[row][col]) ?? "plain"}`;
  }
}

/** A board of another size keeps the squares around its centre. */
function layOut(side) {
  const [old, shift] = [premiums, (premiums.length - side) / 2];
  premiums = Array.from({ length: side }, (_, row) => Array.from({ length: side }, (_, col) => old[row + shift]?.[col + shift] ?? "."));
  board.style.setProperty("--rows", side);
  board.style.setProperty("--cols", side);
  refill(board, steerByArrows(premiums.map((kinds, row) => kinds.map((_, col) => el("button", { type: "button", onclick: () => cycle(row, col) })))));
  paint();
}

byId("open-edition").addEventListener("click", () => {
  const { edition, own } = chosenEdition();
  fields.title.value = own ? edition.name : `My ${edition.name} set`;
  fields.blanks.value = edition.blanks;
  fields.side.value = edition.board.length;
  premiums = edition.board.map((row) => [...row]);
  refill(letters, edition.letters.map(letterRow));
  layOut(premiums.length);
  byId("delete-edition").hidden = !own;
  dialog.showModal();
});

byId("add-letter").addEventListener("click", () => letters.appendChild(letterRow(["", 1, 1])).querySelector("input").focus());
fields.side.addEventListener("change", () => layOut(Number(fields.side.value)));

async function forget() {
  const { name } = chosenEdition().edition;
  const isGone = confirm(`Delete the edition “${name}”? Games played with it are kept.`) && (await post("editions/delete", { name }));
  if (isGone) await listEditions();
  return isGone;
}

byId("delete-edition").addEventListener("click", once(() => closeIf(forget())));
