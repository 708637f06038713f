// Taking stills from the camera or from photos, for whichever view wants them.

import { byId, el, setText } from "../dom.js";
import { onChange, once, state } from "../server.js";
import { ask, query } from "./api.js";
import { noteCardsShown, view } from "./screen.js";
import { onFilesChosen } from "./shared.js";

const LOOK_MS = 250;
const frame = byId("lens-view");
const [live, photo, overlay] = frame.children;
const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });

let task = null;
let watching = null; // A loop ends when this is no longer its own token.
let busy = false;

const cameraOn = () => state.camera?.mode === "camera";
const wanted = (some) => some !== null && some === task && some.views.includes(view());

/**
 * Gives the camera and the photos to a task, or to none.
 *   views              where it goes on
 *   advice, watchLabel what the card and its main button say
 *   eager              whether it watches without being asked
 *   use(still, { label, file, unasked })
 *                      resolves to `{ error }`, or to `{ said, outlines, finished }`
 *   inOrder()          whether each photo is known by its place among the others
 *   outdated(is)       told whether the table still looks as in the last still
 */
export function aim(next) {
  task = next;
  watching = null;
  byId("lens").hidden = !task;
  byId("named-photos").hidden = !task?.namesPhotos;
  byId("lens-skipped").replaceChildren();
  setText(byId("lens-advice"), task?.advice ?? "");
  byId("lens-advice").hidden = false;
  showLive();
  say("");
  if (task?.eager && cameraOn()) watch();
}

function say(text, mood = "idle") {
  byId("lens-says").dataset.mood = mood;
  setText(byId("lens-says"), text);
}

function draw(outlines = {}) {
  for (const path of overlay.children) {
    path.setAttribute("d", (outlines[path.classList[0]] ?? []).map((corners) => `M${corners.join("L")}Z`).join(""));
  }
}

function showLive() {
  photo.hidden = true;
  draw();
  refresh();
}

function refresh() {
  const main = byId("lens-watch");
  live.hidden = !photo.hidden || !cameraOn() || state.camera.picture === null;
  frame.hidden = live.hidden && photo.hidden;
  setText(main, watching ? "Stop watching" : (task?.watchLabel ?? ""));
  main.hidden = !cameraOn();
  main.disabled = byId("lens-add").disabled = busy;
  main.classList.toggle("primary", !watching);
  byId("lens-add").classList.toggle("primary", !cameraOn());
  byId("lens-take").hidden = !watching;
}

function stop() {
  watching = null;
  refresh();
}

async function use(still, origin) {
  const mine = task;
  noteCardsShown();
  const outcome = await mine.use(still, origin);
  if (mine !== task) return outcome;
  draw(outcome.outlines);
  overlay.classList.remove("outdated");
  say(outcome.error ?? outcome.said, outcome.error ? "bad" : "good");
  if (outcome.finished) stop();
  return outcome;
}

export const lookAgain = (still) => use(still, {});

function outdated(is) {
  overlay.classList.toggle("outdated", is);
  task.outdated?.(is);
}

async function watch(when = "still") {
  const [token, mine] = [{}, task];
  const goesOn = () => watching === token && wanted(mine) && cameraOn();
  watching = token;
  showLive();
  say("Waiting for the table to be still.");
  for (; goesOn(); await new Promise((wake) => setTimeout(wake, LOOK_MS))) {
    if (document.querySelector("dialog[open]")) continue; // It is about things as they were.
    const taken = await ask("stills/camera", { when });
    if (!goesOn()) break;
    outdated(taken.wait !== "unchanged");
    if (taken.error) say(taken.error, "bad");
    if (taken.still) {
      say("Reading the cards.");
      await use(taken.still, { label: "The camera's picture", unasked: when !== "now" });
    }
    when = taken.error ? "still" : "changed";
  }
  if (watching !== token) return;
  stop();
  say("");
}

async function addPhoto(file) {
  const mine = task;
  const taken = await ask(`stills/photo${query({ label: file.name })}`, file);
  if (taken.error || mine !== task) return taken;
  photo.src = `/internal/stills/${taken.still}`;
  photo.hidden = false;
  draw();
  refresh();
  return use(taken.still, { label: file.name, file });
}

onFilesChosen("lens-add", "lens-photos", async (files) => {
  const [chosen, mine] = [files.sort(byName), task];
  busy = true;
  stop();
  byId("lens-skipped").replaceChildren();
  for (const [done, file] of chosen.entries()) {
    say(`Reading photo ${done + 1} of ${chosen.length}.`);
    task.outdated?.(true);
    const { error } = await addPhoto(file);
    if (mine !== task) break;
    if (error) byId("lens-skipped").append(el("li", {}, `Skipped: ${error}`));
    if (error) say("");
    if (error && mine.inOrder?.()) break; // The next photo would be taken for this one.
  }
  busy = false;
  refresh();
});

function toggleWatching() {
  if (!watching) return watch();
  stop();
  say("");
}

byId("lens-watch").addEventListener("click", once(toggleWatching));
byId("lens-take").addEventListener("click", once(() => watch("now")));
byId("lens-source").addEventListener("click", () => byId("open-source").click());

// The shared camera card goes on fetching the picture while it is out of sight.
byId("picture").addEventListener("load", ({ target }) => {
  if (!wanted(task)) return;
  [live.width, live.height] = [target.naturalWidth, target.naturalHeight];
  live.getContext("2d").drawImage(target, 0, 0);
});

onChange("camera", (camera, before) => {
  if (!wanted(task)) return;
  const switchedOn = cameraOn() && (before.mode !== "camera" || before.source !== camera.source);
  if (switchedOn) task.eager ? watch() : showLive();
  if (cameraOn() && camera.picture === null && camera.problem && !busy) say(camera.problem, "bad");
  refresh();
});
