// The deck or tile set that the Training screen shows. Every change answers with all of it.

import { ask, told } from "../decks/api.js";

const listeners = [];

export let subject = null;

export const onSubject = (listener) => listeners.push(listener);

export const pathOf = ({ kind, key }, rest = "") => `training/${kind}/${encodeURIComponent(key)}${rest}`;

export const pictureOf = (id) => `/internal/${pathOf(subject, `/examples/${id}`)}`;

export function setSubject(next) {
  subject = next;
  if (subject) for (const listener of listeners) listener(subject);
}

/** Resolves to the answer, which holds an `error` if it was refused. With no body it only asks. */
export async function attempt(rest, body) {
  const path = pathOf(subject);
  const answer = await ask(path + rest, body);
  if (!answer.error && subject && pathOf(subject) === path) setSubject(answer);
  return answer;
}

export const change = async (rest, body = {}) => told(await attempt(rest, body));
