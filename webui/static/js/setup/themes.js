// The user's theme lists, and the theme judge.

import { byId, count, el, refill, setText, toast } from "../dom.js";
import { get, onChange, once, post, role, state } from "../server.js";

const lists = byId("theme-lists");
const listFile = byId("theme-file");

async function showLists() {
  const unticked = new Set([...lists.querySelectorAll("input:not(:checked)")].map((box) => box.value));
  const row = ({ name, size }) => {
    const box = el("input", { type: "checkbox", value: name, "data-setting": "theme_lists", checked: unticked.has(name) ? null : "" });
    const forget = async () => confirm(`Delete the list “${name}”?`) && (await post("theme-lists/delete", { name })) && showLists();
    const remove = el("button", { type: "button", class: "link", "aria-label": `Delete ${name}`, onclick: once(forget) }, "Delete");
    return el("li", {}, el("label", { class: "check" }, box, el("bdi", {}, name), el("span", { class: "quiet" }, count(size, "theme"))), remove);
  };
  refill(lists, ((await get("theme-lists")) ?? []).map(row));
}

byId("add-themes").addEventListener("click", () => listFile.click());

listFile.addEventListener("change", async () => {
  const [file] = listFile.files;
  const largest = Number(listFile.dataset.largest);
  if (file.size > largest) toast(`${file.name} is over ${largest / 2 ** 10} KB: use a shorter list.`);
  else if (await post(`theme-lists?name=${encodeURIComponent(file.name)}`, file)) showLists();
  listFile.value = "";
});

showLists();

function judgeSays({ stage, megabytes, problem }) {
  return {
    missing: `No theme judge yet, so players claim their own themes. It is one download of ${megabytes} MB.`,
    downloading: "Fetching the theme judge. You can play meanwhile.",
    loading: "The theme judge is getting ready.",
    ready: "The theme judge is ready.",
    failed: `No theme judge, so players claim their own themes. ${problem}`,
  }[stage];
}

for (const button of document.querySelectorAll(".judge button")) button.addEventListener("click", () => post("judge"));

onChange(["judge", "scene"], (judge) => {
  for (const box of document.querySelectorAll(".judge")) {
    setText(box.querySelector("p"), judgeSays(judge));
    box.querySelector("button").hidden = !["missing", "failed"].includes(judge.stage);
    box.querySelector("progress").hidden = judge.stage !== "downloading";
    box.querySelector("progress").value = judge.progress ?? 0;
  }
  if (role === "host") byId("judge-in-game").hidden = judge.stage === "ready" || !state.scene?.uses_judge || state.game.demo;
});
