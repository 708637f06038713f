// Keeping the phone's screen on, since a lock stops its camera.

import { byId } from "../dom.js";

let lock = null;
let isWanted = false;

async function take() {
  if (!isWanted || document.hidden || lock?.released === false) return;
  lock = (await navigator.wakeLock?.request("screen").catch(() => null)) ?? null;
  byId("may-lock").hidden = lock !== null;
}

export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  if (wanted) take();
  else lock?.release();
}

// A lock is lost whenever the page is hidden, and Safari may give one only after a tap.
for (const event of ["visibilitychange", "click"]) document.addEventListener(event, take);
