// What can be changed in the middle of a game.

import { byId, dialogWith, el, refill } from "../dom.js";
import { command, state } from "../server.js";
import { setSpeaking, speaking } from "../speech.js";

const size = byId("typed-size");

const { dialog, fields } = dialogWith("settings", async () => {
  setSpeaking(fields.speak.checked);
  const patient = [...byId("patient").querySelectorAll(":checked")].map((box) => Number(box.value));
  const shape = fields.improv.checked ? null : [fields.rows, fields.columns].map((input) => Number(input.value));
  const resized = String(shape) !== String(state.lingo.shape);
  const paced = await command("Pace", { countdown: Number(fields.countdown.value), waits_for_done: patient });
  return paced && (!resized || command("Resize", { shape }));
});

function patientBox({ name, seated }, seat) {
  const box = el("input", { type: "checkbox", value: seat });
  box.checked = state.lingo.waits.includes(seat);
  return seated && el("label", { class: "check" }, box, name);
}

function offerSize() {
  // A camera that sees the board knows its size, and tiles already laid fix it.
  const { lingo, camera } = state;
  fields.improv.parentElement.hidden = lingo.tiles.length > 0;
  size.hidden = lingo.tiles.length > 0 || fields.improv.checked || (lingo.shape !== null && camera.grid !== null);
}

fields.improv.addEventListener("change", offerSize);

byId("open-settings").addEventListener("click", () => {
  const { game, lingo } = state;
  fields.speak.checked = speaking();
  fields.countdown.value = lingo.countdown;
  refill(byId("patient"), game.players.map(patientBox));
  fields.improv.checked = lingo.shape === null;
  [fields.rows.value, fields.columns.value] = lingo.shape ?? [15, 15];
  offerSize();
  dialog.showModal();
});
