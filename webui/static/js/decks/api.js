// Asking Tableside about decks. These answers are no part of the state that the page polls.

import { byId, toast } from "../dom.js";

const LOST = { error: "That did not get through: check that Tableside is running, and try again." };

/** Resolves to the answer, which holds an `error` if it was refused. A body makes it a POST. */
export function ask(path, body) {
  const largest = Number(byId("decks").dataset.largest);
  if (body?.size > largest) return Promise.resolve({ error: `${body.name} is over ${largest / 2 ** 20} MB, which is too large for the page.` });
  const options = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  return fetch(`/internal/${path}`, options)
    .then((response) => response.json())
    .catch(() => LOST);
}

/** The answer; or null, after telling the user why there is none. */
export function told(answer) {
  if (answer.error) toast(answer.error);
  return answer.error ? null : answer;
}

export const deckPath = (key, rest = "") => `decks/${encodeURIComponent(key)}${rest}`;

export const query = (fields) => `?${new URLSearchParams(fields)}`;

let lastChange = Promise.resolve();

/**
 * Asks for a change to a deck. Changes go one at a time, so that their answers come in order.
 * `decks-changed` then carries the deck as it is now, or no `deck` for one deleted.
 */
export function change(path, body = {}) {
  lastChange = lastChange.then(async () => {
    const answer = await ask(path, body);
    const deck = answer.gallery ? answer : answer.deck;
    if (!answer.error) document.dispatchEvent(new CustomEvent("decks-changed", { detail: { key: deck?.key, deck } }));
    return answer;
  });
  return lastChange;
}

export const edit = async (key, name, details) => told(await change(deckPath(key, "/edit"), { edit: { do: name, ...details } }));
