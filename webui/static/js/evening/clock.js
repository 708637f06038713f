// The turn timer or chess clock, on the players' totals. The page counts on from its last press.

import { byId, setText } from "../dom.js";
import { nameOf, onChange, serverTime, state } from "../server.js";
import { say } from "../speech.js";
import { sound } from "../tones.js";

const TICK_MS = 200;
const WARNING = 10; // seconds, or half of a limit that is shorter than twice this

const inMinutes = (seconds) => `${seconds < 0 ? "−" : ""}${Math.floor(Math.abs(seconds) / 60)}:${String(Math.abs(seconds) % 60).padStart(2, "0")}`;

let last = {};

function warn(seat, stage) {
  const isNews = seat === last.seat && stage !== last.stage && stage !== "fine";
  last = { seat, stage };
  if (!isNews) return;
  sound("sine", stage === "low" ? [880, 1175] : [880, 660, 440], 0.18);
  if (stage === "out") say(`Time is up for ${nameOf(seat)}.`);
  if (seat === state.you.seat) navigator.vibrate?.(400);
}

function tick() {
  const clock = state.clock?.reading;
  // With Tableside out of reach, nobody knows whose turn it is.
  if (!byId("offline").hidden) return;
  for (const [seat, face] of document.querySelectorAll("#scores .clock").entries()) {
    // Setting `hidden` again would have the styles checked at every tick.
    if (face.toggleAttribute("hidden", clock?.left[seat] === undefined)) continue;
    const isRunning = seat === clock.running;
    const left = Math.ceil(clock.left[seat] - (isRunning ? Math.max(0, serverTime() - clock.at) : 0));
    face.dataset.stage = left <= 0 ? "out" : left <= Math.min(WARNING, clock.limit.seconds / 2) ? "low" : "fine";
    face.classList.toggle("stopped", !isRunning);
    setText(face, inMinutes(left));
    if (isRunning) warn(seat, face.dataset.stage);
  }
}

setInterval(tick, TICK_MS);
onChange(["clock", "game", "scene"], () => queueMicrotask(tick)); // once the totals are redrawn
