// The draw for who goes first.

import { byId, dialogWith, el, named, refiller, setText } from "../dom.js";
import { actsFor, command, nameOf } from "../server.js";
import { tiled } from "./tiles.js";
import { onLingo } from "./turn.js";

const { dialog } = dialogWith("draw", () => true);

byId("open-draw").addEventListener("click", () => dialog.showModal());

function row(seat, letter) {
  const enter = async ({ target, isComposing }) => {
    if (isComposing || !target.value.trim()) return;
    const symbol = target.value;
    target.value = "";
    await command("DrawLetter", { seat, symbol });
    dialog.querySelector("input")?.focus();
  };
  const properties = { "data-key": seat, size: 3, maxlength: 2, autocomplete: "off", "aria-label": `${nameOf(seat)} drew` };
  const field = actsFor(seat) ? el("input", { ...properties, oninput: enter, oncompositionend: enter }) : el("span", { class: "quiet" }, "drawing");
  return el("li", { "data-seat": seat }, el("strong", { class: "who" }, named(nameOf(seat))), letter ? tiled(letter) : field);
}

const showRows = refiller(byId("drawn"), (seats, letters) => seats.map((seat) => row(seat, letters[seat])));

onLingo(({ draw }, { key, players }) => {
  byId("open-draw").hidden = !draw;
  if (!draw) return dialog.close();
  const { contenders, letters } = draw;
  const seated = [...players.keys()].filter((seat) => players[seat].seated);
  setText(byId("draw-again"), contenders.length < seated.length ? "A tie: these players draw again." : "");
  showRows(contenders, letters, key, seated.filter(actsFor));
});
