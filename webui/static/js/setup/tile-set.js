// Choosing the tile set before a game. The last game's is offered again.

import { byId, el, refill } from "../dom.js";
import { get } from "../server.js";

let touched = false;
const select = byId("tile-set");

async function listSets(wanted) {
  const { sets, last } = (await get("training/tile-sets")) ?? { sets: [] };
  const keys = [wanted, touched && select.value, last, localStorage.getItem("tileSet")];
  refill(select, sets.map(({ key, name }) => el("option", { value: key }, name)));
  select.value = keys.find((key) => sets.some((set) => set.key === key)) ?? sets[0]?.key;
  select.parentElement.hidden = sets.length < 2;
}

byId("setup").addEventListener("submit", () => localStorage.setItem("tileSet", select.value));
select.addEventListener("change", () => (touched = true));
byId("new-game").addEventListener("click", () => {
  touched = false;
  listSets();
});
document.addEventListener("tile-sets-changed", ({ detail }) => listSets(detail.key));
listSets();
