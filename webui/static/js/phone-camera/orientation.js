// Holding the picture's orientation. A browser turns it with the screen, which a phone that lies
// flat does at the slightest tilt.

import { byId } from "../dom.js";
import { facesUser, video } from "./lens.js";

const TURNING_MS = 800; // The screen and the picture do not turn at the same moment.

// Some versions of iOS give screen.orientation.angle the wrong sign, but never window.orientation.
const screenAngle = () => window.orientation ?? screen.orientation?.angle ?? 0;

let held = Number(sessionStorage.getItem("angle") ?? screenAngle());
let turned = { angle: screenAngle(), at: -Infinity };
sessionStorage.setItem("angle", held);

export function isTurning() {
  if (turned.angle !== screenAngle()) turned = { angle: screenAngle(), at: performance.now() };
  return performance.now() - turned.at < TURNING_MS;
}

/** Clockwise, from the picture on this screen to the one that is sent. */
const quarterTurns = () => ((((facesUser() ? -1 : 1) * (screenAngle() - held)) / 90) % 4 + 4) % 4;

/** Draws the camera's frame as it is held, no larger than `longest` pixels a side. */
export function draw(context, longest) {
  const zoom = Math.min(1, longest / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * zoom));
  const [turns, { canvas }] = [quarterTurns(), context];
  const size = turns % 2 ? [height, width] : [width, height];
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  context.setTransform(1, 0, 0, 1, canvas.width / 2, canvas.height / 2);
  context.rotate((turns * Math.PI) / 2);
  context.drawImage(video, -width / 2, -height / 2, width, height);
}

/** Where a point of the picture that was sent lies on the preview, in shares of its sides. */
export function onPreview(point) {
  let [x, y] = point;
  for (let turn = 0; turn < quarterTurns(); turn += 1) [x, y] = [y, 1 - x];
  return [x, y];
}

byId("turn").addEventListener("click", () => {
  held = (held + 270) % 360;
  sessionStorage.setItem("angle", held);
});
