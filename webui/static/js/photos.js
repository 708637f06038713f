// Scoring from photos, one a turn.

import { byId, toast } from "./dom.js";
import { isHost, onChange, send, state } from "./server.js";

const input = byId("photos");
const button = byId("add-photos");
const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });

/** Resolves to something to tell the players, or to null. */
async function add(file) {
  const largest = Number(input.dataset.largest);
  if (file.size > largest) return `It is over ${largest / 2 ** 20} MB: use a smaller photo.`;
  const table = () => JSON.stringify(state.scene);
  const before = table();
  return (await send("photo", file)) ?? (table() === before ? "Nothing new on the table." : null);
}

onChange(["camera", "game"], (camera) => (button.hidden = !camera.wantsPhotos || (!isHost && camera.way === "none") || Boolean(state.game?.winners)));

button.addEventListener("click", () => input.click());

input.addEventListener("change", async () => {
  const files = [...input.files].sort(byName);
  const remarks = [];
  input.value = "";
  button.disabled = true;
  for (const file of files) {
    const remark = await add(file);
    if (remark) remarks.push(`${file.name}: ${remark}`);
  }
  button.disabled = false;
  if (remarks.length) toast(remarks.join("\n"));
});
