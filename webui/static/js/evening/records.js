// Each player's record over all saved games, and renaming and merging players.

import { route } from "../addresses.js";
import { chart } from "../chart.js";
import { byId, count, dialogWith, el, named, refill, setText } from "../dom.js";
import { show } from "../screens.js";
import { get, once, state } from "../server.js";
import { showSetup } from "../setup/index.js";

let records = [];
let chosen;

const isSame = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
const day = (time) => new Date(time).toLocaleDateString([], { dateStyle: "medium" });

function table(caption, heads, rows) {
  const row = ([first, ...rest]) => el("tr", {}, el("th", { scope: "row" }, first), rest.map((cell) => el("td", {}, String(cell))));
  return rows.length > 0 && el("table", {}, el("caption", {}, caption), el("tr", {}, heads.map((head) => el("th", { scope: "col" }, head))), rows.map(row));
}

function byGame(games) {
  return [...new Set(games.map(({ game }) => game))].map((title) => {
    const played = games.filter(({ game }) => game === title);
    const points = played.map((one) => one.points).filter((one) => one !== null);
    return [title, played.length, played.filter(({ won }) => won).length, points.length ? Math.max(...points) : "–"];
  });
}

function runningTotals(games) {
  let wins = 0;
  return games.map(({ won }, before) => {
    wins += won;
    return [wins, before + 1 - wins];
  });
}

async function change(path, body, name) {
  const changed = await get(path, { method: "POST", body: JSON.stringify(body) });
  if (changed) showAll(changed, name);
  return changed;
}

function otherName(name) {
  const separate = once(() => change("records/separate", { name }, name));
  return el("p", { class: "quiet" }, "Also played as ", named(name), ". ", el("button", { class: "link", "aria-label": `Separate ${name}`, onclick: separate }, "Separate"));
}

function showAll(all, name) {
  records = all;
  chosen = records.find((record) => isSame(record.name, name ?? "")) ?? records[0];
  const button = (record) =>
    el("button", { "data-key": record.name, "aria-pressed": record === chosen, onclick: () => showAll(records, record.name) }, named(record.name), el("small", {}, `${record.wins} of ${record.games.length}`));
  refill(byId("record-players"), records.map(button));
  setText(byId("records-say"), chosen ? "" : "Each player's wins are kept here, once a game has been finished.");
  byId("record").hidden = byId("record-exports").hidden = !chosen;
  if (!chosen) return;
  const { wins, games, other_names: otherNames, head_to_head: rivals, best_turns: turns } = chosen;
  refill(byId("record-name"), named(chosen.name), `: ${count(wins, "win")} in ${count(games.length, "game")}`);
  refill(
    byId("record-parts"),
    otherNames.map(otherName),
    games.length > 1 && chart(["Won", "Not won"], [0, 0], runningTotals(games), null, "game"),
    table("By game", ["Game", "Played", "Won", "Most points"], byGame(games)),
    table("Head to head", ["Against", "Played", "Won", "Lost"], rivals.map(({ name, played, won, lost }) => [named(name), played, won, lost])),
    table("Best turns", ["Turn", "Day", "Points"], turns.map(({ text, ended, points }) => [text, day(ended), points])),
  );
}

async function open() {
  setText(byId("records-say"), "Adding up the games.");
  show("records");
  showAll((await get("records")) ?? [], chosen?.name);
}

const renaming = dialogWith("rename", ({ to }) => {
  const other = records.find((record) => record !== chosen && isSame(record.name, to.value));
  if (other && !confirm(`There is a ${other.name} already. Count ${chosen.name}'s games as theirs?`)) return false;
  return change("records/rename", { name: chosen.name, to: to.value }, to.value);
});

byId("open-rename").addEventListener("click", () => {
  renaming.fields.to.value = chosen.name;
  refill(byId("known-players"), records.filter((record) => record !== chosen).map(({ name }) => el("option", { value: name })));
  renaming.dialog.showModal();
  renaming.fields.to.select();
});

route("records", open);
byId("open-records").addEventListener("click", once(open));
byId("leave-records").addEventListener("click", () => (state.game ? show("game") : showSetup()));
