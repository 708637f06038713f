// A phone as the camera. One request is under way at a time, so no frame ever waits in a queue.

import { byId, setText } from "../dom.js";
import { keepAwake } from "./awake.js";
import { close, freshFrame, trouble, video } from "./lens.js";
import { isTurning, onPreview } from "./orientation.js";
import { nextRequest } from "./sending.js";

const LOOK_MS = 30; // between looks at the table, while it stirs
const IDLE_LOOK_MS = 70;
const IDLE_GAP = 0.3; // seconds. Tableside asks for longer gaps only while nothing is going on.
const RETRY_MS = 1000;
const PATIENCE_MS = 3000; // An older frame is of no use.
const GIVES_UP_AFTER_MS = 15 * 60_000; // of silence, and then it spares its battery
const GREETING = { query: "" };

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
let answer = { wants: "nothing" };
let heardAt = performance.now();
let isUnpaired = false;

function say(mood, text, outlines = []) {
  byId("sight").dataset.mood = mood;
  setText(byId("sight"), text);
  byId("outlines").setAttribute("d", outlines.map((corners) => `M${corners.map(onPreview).join("L")}Z`).join(""));
}

function rest(mood, text) {
  answer = { wants: "nothing" };
  close();
  say(mood, text);
  return RETRY_MS;
}

async function post({ query, body }) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/internal/frame?${query}`, { method: "POST", body, signal: patience.signal });
    return { status: response.status, ...(await response.json()) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}

function takeSilence() {
  if (isUnpaired) return RETRY_MS; // Tableside has shut its HTTPS, which no phone needs now.
  const text = "Tableside is not answering: check this phone's Wi-Fi. It will go on by itself.";
  say("bad", text);
  if (performance.now() - heardAt < GIVES_UP_AFTER_MS) return RETRY_MS;
  keepAwake(false);
  return rest("bad", text);
}

/** Resolves to the milliseconds until the next round. */
async function round() {
  if (document.hidden) return RETRY_MS / 4;
  const problem = answer.wants === "nothing" ? null : await trouble();
  if (problem) say("idle", problem);
  const isFilming = answer.wants !== "nothing" && !problem;
  if (isFilming) await freshFrame();
  const request = isFilming ? !isTurning() && nextRequest(answer) : GREETING;
  const pause = answer.gap > IDLE_GAP ? IDLE_LOOK_MS : LOOK_MS;
  if (!request) return pause;

  const reply = await post(request);
  if (reply.status === 0) return takeSilence();
  heardAt = performance.now();
  isUnpaired = reply.status === 403;
  keepAwake(!isUnpaired);
  if (isUnpaired) return rest("bad", "This phone is no longer the camera. To use it again, scan a new code.");
  if (reply.wants === "nothing") return rest("idle", "Tableside is not using this phone just now, so its camera is off.");
  if (reply.error) return RETRY_MS / 4; // That frame was dropped, and the next takes its place.
  answer = reply;
  if (problem) return RETRY_MS / 4;
  if (isFilming) say(reply.mood, reply.advice, reply.outlines); // Or it would be of an old picture.
  return request.body ? 0 : pause;
}

// The outlines are stretched over the preview, so their box must have the picture's shape.
video.addEventListener("resize", () => byId("stage").style.setProperty("--shape", video.videoWidth / video.videoHeight || 1));

async function run() {
  for (;;) {
    const wait = await round().catch((error) => reportError(error));
    await sleep(wait ?? RETRY_MS);
  }
}

run();
