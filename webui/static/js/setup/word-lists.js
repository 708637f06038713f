// Adding and deleting word lists.

import { byId, toast } from "../dom.js";
import { get, once, post } from "../server.js";
import { chosenList, listWordLists } from "./editions.js";

const [file, remove] = [byId("word-file"), byId("delete-word-list")];

async function forget() {
  const { name } = chosenList();
  if (confirm(`Delete the list “${name}”?`) && (await post("word-lists/delete", { name }))) listWordLists();
}

file.addEventListener("change", async () => {
  const [chosen] = file.files;
  const largest = Number(file.dataset.largest);
  file.value = "";
  if (chosen.size > largest) return toast(`${chosen.name} is over ${largest / 2 ** 20} MB: use a shorter list.`);
  const added = await get(`word-lists?${new URLSearchParams({ label: chosen.name })}`, { method: "POST", body: chosen });
  if (!added) return;
  await listWordLists(added.name);
  toast(`Words in ${added.name}: ${added.size.toLocaleString("en")}.`);
});

byId("add-word-list").addEventListener("click", () => file.click());
byId("word-list").addEventListener("change", () => (remove.hidden = !chosenList()?.own));
remove.addEventListener("click", once(forget));
