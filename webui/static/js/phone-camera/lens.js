// The phone's camera: opening it, keeping it open, and its lenses and torch.

import { byId, el, refill } from "../dom.js";

// The reader shrinks anything larger, and a larger picture only heats the phone.
const WISHES = { width: { ideal: 1920 }, height: { ideal: 1440 }, frameRate: { ideal: 24 } };
const FRESH_MS = 20;
const SLOWEST_FRAME_MS = 250; // in dim light
const FROZEN_AFTER_MS = 4000;
const REFUSALS = {
  NotAllowedError: "Allow this page to use the camera, in the browser's settings for this site. Then tap here.",
  NotFoundError: "This device has no camera that the browser can use.",
};

export const video = byId("preview");
const [lenses, torch] = [byId("lens"), byId("torch")];
let track = null;
let isRefused = false; // Asking again unbidden would bring the prompt up for ever.
let latest = { shown: 0, captured: 0 }; // frame, by `performance.now()`
let watcher;
let onFrame = () => {};

export const facesUser = () => track?.getSettings().facingMode === "user";

/** When the frame on show was taken, in milliseconds since 1970. */
export const capturedAt = () => Math.round(Date.now() - (latest.captured ? performance.now() - latest.captured : 0));

export function close() {
  track?.stop();
  track = video.srcObject = null;
  torch.hidden = true;
}

function noteFrames() {
  video.cancelVideoFrameCallback?.(watcher);
  watcher = video.requestVideoFrameCallback?.((now, { captureTime }) => {
    latest = { shown: now, captured: captureTime ?? now };
    noteFrames();
    onFrame();
  });
}

/** Resolves when the frame on show is a new one, so that none is sent that has already waited. */
export function freshFrame() {
  if (watcher === undefined || performance.now() - latest.shown < FRESH_MS) return null;
  return new Promise((resolve) => {
    onFrame = resolve;
    setTimeout(resolve, SLOWEST_FRAME_MS);
  });
}

async function showLenses() {
  const cameras = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
  refill(lenses, cameras.map(({ deviceId, label }, place) => el("option", { value: deviceId }, label || `Lens ${place + 1}`)));
  lenses.value = track?.getSettings().deviceId ?? "";
  lenses.hidden = cameras.length < 2;
}

async function light(on) {
  const worked = await track?.applyConstraints({ ...track.getConstraints(), advanced: [{ torch: on }] }).then(() => true, () => false);
  torch.setAttribute("aria-pressed", Boolean(on && worked));
}

const isLit = () => torch.getAttribute("aria-pressed") === "true";

async function open() {
  close();
  const ask = (which) => navigator.mediaDevices.getUserMedia({ video: { ...WISHES, ...which } });
  const [chosen, rear] = [localStorage.getItem("lens"), { facingMode: "environment" }];
  const ifGone = (error) => (["OverconstrainedError", "NotFoundError"].includes(error.name) ? ask(rear) : Promise.reject(error));
  const stream = await (chosen ? ask({ deviceId: { exact: chosen } }).catch(ifGone) : ask(rear));
  [track] = stream.getVideoTracks();
  video.srcObject = stream;
  latest = { shown: performance.now(), captured: 0 };
  noteFrames();
  torch.hidden = !track.getCapabilities?.().torch;
  if (!torch.hidden && isLit()) await light(true);
  await showLenses();
}

/** Opens the camera if need be. Resolves to why it has no picture just now, or to null. */
export async function trouble() {
  if (!navigator.mediaDevices) return "This browser gives no page the camera: open this one in Safari or Chrome.";
  if (isRefused) return REFUSALS.NotAllowedError;
  // A lock or a call may end the track, or leave it alive with a frozen picture.
  const isFrozen = watcher !== undefined && performance.now() - latest.shown > FROZEN_AFTER_MS;
  if (track?.readyState !== "live" || isFrozen) {
    try {
      await open();
    } catch ({ name }) {
      isRefused = name === "NotAllowedError" && !document.hidden;
      return REFUSALS[name] ?? "The camera is busy: close any other app that is using it.";
    }
  }
  if (video.paused) video.play().catch(() => {}); // If it is refused, the next round asks again.
  return !track || track.muted || video.paused || !video.videoWidth ? "Starting the camera." : null;
}

lenses.addEventListener("change", () => {
  localStorage.setItem("lens", lenses.value);
  close();
});

torch.addEventListener("click", () => light(!isLit()));

for (const event of ["click", "visibilitychange"]) document.addEventListener(event, () => (isRefused = false));
