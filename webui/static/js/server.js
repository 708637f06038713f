// Talking to Tableside, and the latest state that it gave.

import { byId, toast } from "./dom.js";

const POLL_MS = 200;

export const state = { game: null, camera: null };

const listeners = { game: [], camera: [] };
const lastJson = {};
let changesMade = 0;

/** Calls `listener(now, before)` whenever that part of the state changes. */
export function onChange(part, listener) {
  listeners[part].push(listener);
}

function accept(answer) {
  const before = { ...state };
  Object.assign(state, answer);
  for (const part of Object.keys(listeners)) {
    const json = JSON.stringify(state[part]);
    if (json === lastJson[part]) continue;
    lastJson[part] = json;
    for (const listener of listeners[part]) listener(state[part], before[part]);
  }
}

export async function poll() {
  const asked = changesMade;
  const response = await fetch("/internal/state").catch(() => null);
  const answer = response?.ok && (await response.json().catch(() => null));
  byId("offline").hidden = Boolean(answer);
  setTimeout(poll, answer ? POLL_MS : 5 * POLL_MS);
  // An answer that set out before a change of ours is older than what is on the page.
  if (answer && asked === changesMade) accept(answer);
}

/** Sends a body as it is. Resolves to the reason if it was refused, or else to null. */
export async function send(path, body) {
  let answer;
  try {
    answer = await (await fetch(`/internal/${path}`, { method: "POST", body })).json();
  } catch {
    return "That did not get through: check that Tableside is running, and try again.";
  }
  if (answer.error) return answer.error;
  changesMade += 1;
  accept(answer);
  return null;
}

/** Resolves to whether it worked, and tells the players if it did not. */
export async function post(path, body = {}) {
  const refusal = await send(path, JSON.stringify(body));
  if (refusal) toast(refusal);
  return !refusal;
}

export const command = (name, details = {}) =>
  post("command", { revision: state.game.revision, command: { do: name, ...details } });

/** A click listener for a command. The second click of a double click is not a second command. */
export const tap = (name, details) => (event) => event.detail > 1 || command(name, details);
