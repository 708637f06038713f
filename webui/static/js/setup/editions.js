// Choosing an edition of the tiles, and a word list. The last game's are offered again.

import { byId, el, refill } from "../dom.js";
import { get } from "../server.js";

const [edition, wordList] = [byId("edition"), byId("word-list")];
let editions = [];
let lists = [];

export const chosenEdition = () => editions.find(({ key }) => key === edition.value);
export const chosenList = () => lists.find(({ name }) => name === wordList.value);

const remembered = (what) => localStorage.getItem(what);

function pick(select, ...wanted) {
  select.value = wanted.find((value) => [...select.options].some((option) => option.value === value)) ?? select.options[0]?.value;
  select.dispatchEvent(new Event("change"));
}

const pickList = (wanted) => pick(wordList, wanted, remembered(`wordList ${edition.value}`), chosenEdition()?.list);

export async function listEditions(wanted) {
  editions = (await get("editions")) ?? [];
  refill(edition, editions.map(({ key, edition: { name } }) => el("option", { value: key }, name)));
  pick(edition, wanted, remembered("edition"));
}

export async function listWordLists(wanted) {
  lists = (await get("word-lists")) ?? [];
  refill(wordList, el("option", { value: "" }, "no list"), lists.map(({ name }) => el("option", { value: name }, name)));
  pickList(wanted);
}

edition.addEventListener("change", () => pickList());

byId("setup").addEventListener("submit", () => {
  localStorage.setItem("edition", edition.value);
  localStorage.setItem(`wordList ${edition.value}`, wordList.value);
});

listWordLists().then(() => listEditions());
