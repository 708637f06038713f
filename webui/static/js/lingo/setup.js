// House rules, theme lists and the theme judge, before a game.

import { byId, count, el, refill, setText, toast } from "../dom.js";
import { registerGame } from "../games.js";
import { get, onChange, once, post, state } from "../server.js";
import { chosenTileSet } from "./tile-set.js";

const fields = byId("setup").elements;
const lists = byId("theme-lists");
const listFile = byId("theme-file");

registerGame("lingo", {
  choices(_, players) {
    const points = Number(fields.themePoints.value);
    const improv = fields.surface.value === "improv";
    const settings = {
      players,
      improv,
      tile_set: chosenTileSet(),
      theme_points: points || 3,
      tiles: fields.setSize.valueAsNumber,
      stacking: fields.stacking.checked && !improv,
      theme_swaps: fields.themeSwaps.checked,
      challenge_costs_turn: fields.challengeCostsTurn.checked,
    };
    return { settings, theme_lists: points ? [...lists.querySelectorAll(":checked")].map((box) => box.value) : null };
  },
});

function offerWhatApplies() {
  fields.stacking.parentElement.hidden = fields.surface.value === "improv";
  for (const part of byId("setup").querySelectorAll(".themed")) part.hidden = fields.themePoints.value === "0";
}

byId("setup").addEventListener("change", offerWhatApplies);
offerWhatApplies();

async function showLists() {
  const unticked = new Set([...lists.querySelectorAll("input:not(:checked)")].map((box) => box.value));
  const row = ({ name, size }) => {
    const box = el("input", { type: "checkbox", value: name });
    box.checked = !unticked.has(name);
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

onChange(["judge", "lingo"], (judge) => {
  for (const box of document.querySelectorAll(".judge")) {
    setText(box.querySelector("p"), judgeSays(judge));
    box.querySelector("button").hidden = !["missing", "failed"].includes(judge.stage);
    box.querySelector("progress").hidden = judge.stage !== "downloading";
    box.querySelector("progress").value = judge.progress ?? 0;
  }
  byId("judge-in-game").hidden = judge.stage === "ready" || !state.lingo?.themed || state.game.demo;
});
