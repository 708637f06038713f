// Talking to Tableside, and the latest state that it gave.

import { byId, setText, toast } from "./dom.js";

export const isHost = document.body.dataset.role === "host";

const POLL_MS = isHost ? 200 : 400;
const PATIENCE_MS = 8000;

/** By part: `you`, `camera`, `invitation`, `judge`, `game`, and the rest of a game under its name. */
export const state = {};

const listeners = [];
const lastJson = {};
let lastTag = "";
let changesMade = 0;
let nextPoll;

/** Calls `listener(now, before)`, with the first of these parts, whenever any of them changes. */
export function onChange(parts, listener) {
  listeners.push({ parts: [parts].flat(), listener });
}

function accept(answer) {
  const before = { ...state };
  const changed = new Set();
  for (const part of new Set([...Object.keys(state), ...Object.keys(answer)])) {
    state[part] = answer[part] ?? null;
    const json = JSON.stringify(state[part]);
    if (json !== lastJson[part]) changed.add(part);
    lastJson[part] = json;
  }
  for (const { parts, listener } of listeners) {
    if (parts.some((part) => changed.has(part))) listener(state[parts[0]] ?? null, before[parts[0]] ?? null);
  }
}

function showTrouble(status) {
  const shutOut = isHost
    ? "Tableside was started again: open the address that it printed."
    : "This invitation is over. Scan the code on the shared screen to come back.";
  const silent = isHost
    ? "Tableside is not answering: start it again, and the game will go on."
    : "Tableside is not answering. Check this phone's Wi-Fi, and that phones are still invited.";
  byId("offline").hidden = status === 200 || status === 304;
  setText(byId("offline"), status === 403 ? shutOut : silent);
}

export async function poll() {
  const asked = changesMade;
  const options = { cache: "no-store", headers: { "If-None-Match": lastTag }, signal: AbortSignal.timeout?.(PATIENCE_MS) };
  const response = await fetch("/internal/state", options).catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  showTrouble(response?.status);
  clearTimeout(nextPoll);
  nextPoll = setTimeout(poll, byId("offline").hidden ? POLL_MS : 5 * POLL_MS);
  // An answer that set out before a change of ours is older than what is on the page.
  if (!answer || asked !== changesMade) return;
  lastTag = response.headers.get("ETag") ?? "";
  accept(answer);
}

// A phone stops its timers while it is locked.
document.addEventListener("visibilitychange", () => document.hidden || poll());

const LOST = { error: "That did not get through: check that Tableside is running, and try again." };

const ask = (path, options) =>
  fetch(`/internal/${path}`, options)
    .then((response) => response.json())
    .catch(() => LOST);

/** Resolves to the answer, or tells the players why there is none and resolves to null. */
export async function get(path) {
  const answer = await ask(path);
  if (answer.error) toast(answer.error);
  return answer.error ? null : answer;
}

/** Sends a body as it is. Resolves to the reason if it was refused, or else to null. */
export async function send(path, body) {
  const answer = await ask(path, { method: "POST", body });
  if (answer.error) return answer.error;
  changesMade += 1;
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
