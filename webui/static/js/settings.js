import { byId, dialogWith, el, refill } from "./dom.js";
import { command, state } from "./server.js";
import { setSpeaking, speaking } from "./speech.js";

const size = byId("typed-size");

const { dialog, fields } = dialogWith("settings", async () => {
  setSpeaking(fields.speak.checked);
  const patient = [...byId("patient").querySelectorAll(":checked")].map((box) => Number(box.value));
  const shape = [fields.rows, fields.columns].map((input) => Number(input.value));
  const resized = !size.hidden && String(shape) !== String(state.game.shape);
  const paced = await command("Pace", { countdown: Number(fields.countdown.value), waits_for_done: patient });
  return paced && (!resized || command("Resize", { shape }));
});

function patientBox({ name, waits }, seat) {
  const box = el("input", { type: "checkbox", value: seat });
  box.checked = waits;
  return el("label", { class: "check" }, box, name);
}

byId("open-settings").addEventListener("click", () => {
  const { game, camera } = state;
  fields.speak.checked = speaking();
  fields.countdown.value = game.countdown;
  refill(byId("patient"), game.players.map(patientBox));
  // A camera that sees the board knows its size, and tiles already laid fix it.
  size.hidden = game.tiles.length > 0 || camera.grid !== null;
  [fields.rows.value, fields.columns.value] = game.shape;
  dialog.showModal();
});
