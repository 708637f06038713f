// Talking to Tableside, and the latest state that it gave.

import { byId, setText, toast } from "./dom.js";
import { choose } from "./question.js";

/** "host" on the computer itself, "remote", "guest" or "tv". */
export const { role } = document.body.dataset;

/** Whether this page runs the game, as the computer and the host's remote do. */
export const isHost = role === "host" || role === "remote";

const POLL_MS = isHost ? 200 : 250;
const STIRRING_POLL_MS = 60; // while a hand is at work, so that its tiles show as it leaves
const OFFLINE_POLL_MS = 1000;
const PATIENCE_MS = 8000;
const MOST_POLLS = 3; // under way at once; a browser has six connections for everything
const FAILURES_TO_SHOW = 2; // One dropped connection is not worth a banner.

/** By part: `you`, `camera`, `invitation`, `devices`, `lobby`, `evening`, `clock`, `judge`, `game` and `scene`. */
export const state = {};

const listeners = [];
const lastJson = {};
let lastTag = "";
let knownParts = new Map(); // of the last poll's answer, by their tags
let pollsMade = 0;
let pollsUnderWay = 0;
let outdated = 0; // Polls up to this one are older than what is on the page.
let failures = 0;
let nextPoll;
let clockOffset = 0;
const ownHeaders = role === "tv" ? { "As-Television": "1" } : {};
let headers = ownHeaders;

/** Calls `listener(now, before)`, with the first of these parts, whenever any of them changes. */
export function onChange(parts, listener) {
  listeners.push({ parts: [parts].flat(), listener });
}

/** In seconds, by the clock that Tableside times turns with. */
export const serverTime = () => performance.now() / 1000 + clockOffset;

function accept(answer) {
  const before = { ...state };
  const changed = new Set();
  for (const part of new Set([...Object.keys(state), ...Object.keys(answer)])) {
    state[part] = answer[part] ?? null;
    if (state[part] === before[part]) continue;
    const json = JSON.stringify(state[part]);
    if (json !== lastJson[part]) changed.add(part);
    lastJson[part] = json;
  }
  for (const { parts, listener } of listeners) {
    if (parts.some((part) => changed.has(part))) listener(state[parts[0]] ?? null, before[parts[0]] ?? null);
  }
}

const [SHUT_OUT, SILENT] = {
  host: ["Tableside was started again: open the address that it printed.", "Tableside is not answering: start it again, and the game will go on."],
  remote: ["This phone is no longer the remote. To use it again, scan a new code.", "Tableside is not answering: check this phone's Wi-Fi, and that it is still paired."],
  guest: ["This invitation is over. Scan the code on the shared screen to come back.", "Tableside is not answering. Check this phone's Wi-Fi, and that phones are still invited."],
  tv: ["This screen is no longer paired. Get a new code from the computer, and load this page again.", "Tableside is not answering."],
}[role];

function showTrouble(status) {
  failures = status === 200 || status === 304 ? 0 : failures + 1;
  byId("offline").toggleAttribute("hidden", failures < FAILURES_TO_SHOW);
  setText(byId("offline"), status === 403 ? SHUT_OUT : SILENT);
}

/** It keeps its pace without waiting for an answer, since a lost one says nothing for seconds. */
export async function poll() {
  clearTimeout(nextPoll);
  const pace = state.camera?.stirring ? STIRRING_POLL_MS : POLL_MS;
  nextPoll = setTimeout(poll, failures < FAILURES_TO_SHOW ? pace : OFFLINE_POLL_MS);
  if (pollsUnderWay >= MOST_POLLS) return;
  pollsMade += 1;
  const number = pollsMade;
  pollsUnderWay += 1;
  const known = knownParts;
  const having = { "If-None-Match": lastTag, "Known-Parts": [...known.keys()].join(" ") || "none" };
  const options = { cache: "no-store", headers: { ...headers, ...having }, signal: AbortSignal.timeout?.(PATIENCE_MS) };
  const response = await fetch("/internal/state", options).catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  pollsUnderWay -= 1;
  if (number <= outdated) return;
  showTrouble(response?.status);
  if (response?.headers.has("Clock-Time")) clockOffset = response.headers.get("Clock-Time") - performance.now() / 1000;
  if (failures === 0) outdated = number;
  if (!answer) return;
  lastTag = response.headers.get("ETag") ?? "";
  accept(completed(answer, response.headers.get("Parts"), known));
}

/** Returns the whole state. A poll's answer lacks the parts that were `known` when it was sent. */
function completed(answer, tags, known) {
  const whole = {};
  knownParts = new Map();
  for (const [name, tag] of tags.split(" ").map((pair) => pair.split("="))) {
    whole[name] = name in answer ? answer[name] : known.get(tag);
    knownParts.set(tag, whole[name]);
  }
  const { history, ...parts } = whole;
  return history ? { ...parts, scene: { ...parts.scene, history } } : parts;
}

/** A long game's state has only its latest moves, unless the page asks for all. */
export function askForWholeHistory(whole) {
  headers = whole ? { ...ownHeaders, "Whole-History": "1" } : ownHeaders;
  if (whole) poll();
}

// A phone stops its timers while it is locked.
document.addEventListener("visibilitychange", () => document.hidden || poll());
for (const event of ["pageshow", "online"]) addEventListener(event, poll);

const LOST = { error: "That did not get through: check that Tableside is running, and try again." };

const ask = (path, options) =>
  fetch(`/internal/${path}`, { headers, ...options })
    .then((response) => response.json())
    .catch(() => LOST);

/** Resolves to the answer, or tells the players why there is none and resolves to null. */
export async function get(path, options) {
  const answer = await ask(path, options);
  if (answer.error) toast(answer.error);
  return answer.error ? null : answer;
}

/** Sends a body as it is. Resolves to the reason if it was refused, or else to null. */
export async function send(path, body) {
  const answer = await ask(path, { method: "POST", body });
  if (answer.answers) {
    const chosen = await choose(answer.error, answer.answers);
    return chosen ? send("command", JSON.stringify(chosen.request)) : "The game is as it was.";
  }
  if (answer.error) return answer.error;
  outdated = pollsMade;
  lastTag = "";
  accept(answer);
  return null;
}

/** Resolves to whether it worked, and tells the players if it did not. */
export async function post(path, body = {}) {
  const refusal = await send(path, body instanceof Blob ? body : JSON.stringify(body));
  if (refusal) toast(refusal);
  return !refusal;
}

export const command = (name, details = {}) =>
  post("command", { revision: state.game.revision, command: { do: name, ...details } });

/** A click listener. The second click of a double click is not a second action. */
export const once = (action) => (event) => event.detail > 1 || action();

export const tap = (name, details) => once(() => command(name, details));

/** The shared screen acts for anyone, and a phone only for its own seat. */
export const actsFor = (seat) => isHost || (seat !== null && seat === state.you.seat);

export const nameOf = (seat) => state.game.players[seat].name;
