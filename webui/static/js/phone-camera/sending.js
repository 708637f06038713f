// Choosing what to send: a frame when the table changes, and otherwise only word that it has not.

import { differ, glance } from "./changes.js";
import { capturedAt } from "./lens.js";
import { draw } from "./orientation.js";

const FRAME_QUALITY = 0.8;
const STILL = { side: 2560, quality: 0.9 };
const BRISK_GAP_MS = 110;
const BRISK_FOR_MS = 1500; // By then Tableside has said whether the change was a move or a wobble.
const FOCUS_MS = 400; // A lens may still be focusing when the last change is sent.
const STILL_TABLE_BITS_PER_MS = 400; // for fresh frames, in case a change was too small to notice
const LEAST_REFRESH_MS = 2000;
const CLOCK_WAS_SET_MS = 60_000;

const context = document.createElement("canvas").getContext("2d", { alpha: false });
let sent = null; // the last frame: its `look` and `side`, when it was `captured`, and when a fresh one is `due`
let stir = { since: -Infinity, last: -Infinity };
let lastRequest = -Infinity;
let lastCaptured = 0;

/** Not by `toBlob`, which Chrome puts off until the page is idle. */
function jpeg({ side, quality }) {
  draw(context, side);
  const text = atob(context.canvas.toDataURL("image/jpeg", quality).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place += 1) bytes[place] = text.charCodeAt(place);
  return bytes;
}

/** The request to make now, as its `query` and `body`, given Tableside's last answer; or null. */
export function nextRequest({ wants, gap, side }) {
  if (wants === "still") return { query: "still", body: jpeg(STILL) };
  const [now, look] = [performance.now(), glance()];
  const hasChanged = wants === "frame" || sent?.side !== side || differ(look, sent.look);
  if (hasChanged) stir = { since: now - stir.last > BRISK_FOR_MS ? now : stir.since, last: now };
  const isBrisk = hasChanged && now - stir.since < BRISK_FOR_MS;
  if (now - lastRequest < Math.min(1000 * gap, isBrisk ? BRISK_GAP_MS : Infinity)) return null;
  lastRequest = now;
  // Rounding must not make a frame that is looked at twice seem late. A clock that was set may.
  const taken = capturedAt();
  const captured = taken > lastCaptured || lastCaptured - taken > CLOCK_WAS_SET_MS ? taken : lastCaptured + 1;
  lastCaptured = captured;
  if (!hasChanged && now < sent.due) return { query: `captured=${captured}&same-as=${sent.captured}` };
  const body = jpeg({ side, quality: FRAME_QUALITY });
  const refresh = Math.max(LEAST_REFRESH_MS, (8 * body.length) / STILL_TABLE_BITS_PER_MS);
  sent = { look, side, captured, due: now + (hasChanged ? FOCUS_MS : refresh) };
  return { query: `captured=${captured}`, body };
}
