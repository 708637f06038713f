// Offering the people counter's one download.

import { byId, setText } from "../dom.js";
import { ask } from "./api.js";

const POLL_MS = 500;
const [words, bar, button] = byId("people-counter").children;
let failure, onArrival, nextPoll;
let downloading = false;

function says({ stage, megabytes, problem, error }) {
  if (stage === "downloading") return "Fetching the people counter. You can count by hand meanwhile.";
  if (stage === "missing") return problem ?? `Tableside can propose the counts, after one download of ${megabytes} MB.`;
  return error ?? failure;
}

async function follow(body) {
  const status = await ask("people-counter", body);
  const arrived = (downloading || body) && status.stage === "here";
  downloading = status.stage === "downloading";
  setText(words, arrived ? "The people counter is starting." : says(status));
  [bar.hidden, bar.value] = [!downloading, status.progress ?? 0];
  button.hidden = status.stage !== "missing";
  clearTimeout(nextPoll);
  if (downloading) nextPoll = setTimeout(follow, POLL_MS);
  if (arrived) onArrival();
}

/** `why` is the reason that a count failed, and `retry` is called once a download is complete. */
export function offerCounter(why, retry) {
  [failure, onArrival] = [why, retry];
  follow();
}

button.addEventListener("click", () => follow({}));
