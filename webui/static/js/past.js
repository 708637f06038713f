// The list of past games.

import { route } from "./addresses.js";
import { byId, el, named, refill, toast } from "./dom.js";
import { verdict } from "./finale.js";
import { deleteOldestPhotos, megabytes } from "./old-photos.js";
import { replay } from "./replay.js";
import { show } from "./screens.js";
import { get, once, post, state } from "./server.js";
import { showSetup } from "./setup/index.js";

const list = byId("past-games");
const file = byId("game-file");

const day = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

const isInProgress = (id) => state.game?.id === id && !state.game.winners;

async function forget(id, row) {
  const question = isInProgress(id) ? "This game is in progress. End it, and delete it with its photos?" : "Delete this game and its photos?";
  if (!confirm(`${question} This cannot be undone.`)) return;
  if (await post(`games/${id}/delete`)) row.remove();
}

async function carryOn(id) {
  if (await post(`games/${id}/open`)) show("game");
}

/** A game that the format cannot hold is refused in words, which a plain link would save as the file. */
async function saveRecord(id) {
  const href = `/internal/games/${id}/record`;
  const answer = await fetch(href, { method: "HEAD" }).catch(() => null);
  if (answer?.ok) el("a", { href, download: "" }).click();
  else await get(`games/${id}/record`);
}

function entry({ id, problem, title, started, players, scores, winners, secret, notation }) {
  const button = (label, action) => el("button", { class: "small", onclick: once(action) }, label);
  const download = (kind) => el("a", { href: `/internal/games/${id}/export.${kind}`, download: "" }, kind.toUpperCase());
  const whole = secret
    ? el("span", { class: "quiet" }, winners ? "No game file: it would give away the secret rules" : "To get a game file, finish the game first")
    : el("a", { href: `/internal/games/${id}/file`, download: "" }, "Game file");
  const record = notation && button(notation.slice(1).toUpperCase(), () => saveRecord(id));
  const remove = button("Delete", () => forget(id, row));
  const total = (name, seat) => el("span", { class: "who", "data-seat": seat }, named(name), scores?.length > 0 && ` ${scores[seat]}`);
  const row = problem
    ? el("li", {}, el("p", { class: "foul" }, problem), el("div", { class: "buttons" }, remove))
    : el(
        "li",
        {},
        el("h3", {}, winners ? verdict(players, winners) : isInProgress(id) ? "In progress" : "Not finished"),
        el("p", { class: "quiet" }, `${title} · ${day(started)}`),
        el("p", { class: "totals" }, players.map(total)),
        el("div", { class: "buttons" }, button("Replay", () => replay(id)), button(winners ? "Open" : "Carry on", () => carryOn(id)), remove, download("json"), download("csv"), record, whole),
      );
  return row;
}

async function listMore(shown) {
  const page = await get(`games?skip=${shown.length}`);
  if (!page) return;
  refill(list, shown, page.games.map(entry));
  byId("more-games").hidden = !page.more;
  byId("photo-space").hidden = !page.photoBytes;
  byId("photo-size").textContent = `The photos of these games take ${megabytes(page.photoBytes)}.`;
  show("past");
}

file.addEventListener("change", async () => {
  const [chosen] = file.files;
  const largest = Number(file.dataset.largest);
  file.value = "";
  if (chosen.size > largest) return toast(`${chosen.name} is over ${largest / 2 ** 30} GB, which is too large to be a game.`);
  const isRecord = file.dataset.records.split(",").some((suffix) => chosen.name.toLowerCase().endsWith(suffix));
  const game = await get(`${isRecord ? "game-record" : "game-file"}?${new URLSearchParams({ label: chosen.name })}`, { method: "POST", body: chosen });
  if (!game) return;
  await listMore([]);
  toast(`${game.title} of ${day(game.started)} is among the past games.`);
});

byId("bring-game").addEventListener("click", () => file.click());
byId("make-room").addEventListener("click", once(async () => (await deleteOldestPhotos()) && listMore([])));
route("past", () => listMore([]));
byId("open-past").addEventListener("click", () => listMore([]));
byId("more-games").addEventListener("click", once(() => listMore([...list.children])));
byId("leave-past").addEventListener("click", () => (state.game ? show("game") : showSetup()));
byId("see-replay").addEventListener("click", () => replay(state.game.id));
