// Placing the board's four corners by hand.

import { ARROWS } from "./arrows.js";
import { cornersOf, gridPath, pictureUrl } from "./camera.js";
import { byId, dialogWith } from "./dom.js";
import { post, state } from "./server.js";

const NUDGE = 0.004;
const stage = byId("corner-stage");
const handles = [...stage.querySelectorAll(".handle")];
let corners = [];

const shape = () => [fields.rows, fields.columns].map((input) => Number(input.value));
const { dialog, fields, closeIf } = dialogWith("corners", () => post("corners", { corners, shape: shape() }));

/** The perspective map from the unit square onto the four corners. */
function perspective([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2) || Number.EPSILON;
  const g = (skewX * (y3 - y2) - skewY * (x3 - x2)) / area;
  const h = (skewY * (x1 - x2) - skewX * (y1 - y2)) / area;
  return (u, v) => {
    const depth = g * u + h * v + 1 || Number.EPSILON;
    const along = (p0, p1, p3) => (p0 + (p1 * (g + 1) - p0) * u + (p3 * (h + 1) - p0) * v) / depth;
    return [along(x0, x1, x3), along(y0, y1, y3)];
  };
}

function draw() {
  handles.forEach((handle, index) => {
    [handle.style.left, handle.style.top] = corners[index].map((share) => `${100 * share}%`);
  });
  if (!fields.rows.validity.valid || !fields.columns.validity.valid) return;
  const [down, across] = shape().map((side) => Array.from({ length: side + 1 }, (_, i) => i / side));
  const place = perspective(corners);
  stage.querySelector("path").setAttribute("d", gridPath(down.map((v) => across.map((u) => place(u, v)))));
}

function move(index, point) {
  corners[index] = point.map((share) => Math.min(1, Math.max(0, share)));
  draw();
}

handles.forEach((handle, index) => {
  handle.addEventListener("pointerdown", (event) => handle.setPointerCapture(event.pointerId));
  handle.addEventListener("pointermove", (event) => {
    if (!handle.hasPointerCapture(event.pointerId)) return;
    const box = stage.getBoundingClientRect();
    move(index, [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]);
  });
  handle.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    move(index, corners[index].map((share, axis) => share + NUDGE * ARROWS[event.key][axis]));
  });
});

dialog.addEventListener("close", () => stage.querySelector("img").removeAttribute("src"));
byId("corner-size").addEventListener("input", draw);
byId("find-board").addEventListener("click", () => closeIf(post("corners", { corners: null })));

byId("open-corners").addEventListener("click", () => {
  const { grid, byHand } = state.camera;
  corners = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.2, 0.8]];
  [fields.rows.value, fields.columns.value] = state.scene?.board?.shape ?? [15, 15];
  if (grid) {
    [fields.rows.value, fields.columns.value] = [grid.length - 1, grid[0].length - 1];
    for (const [i, point] of cornersOf(grid).entries()) move(i, point);
  }
  stage.querySelector("img").src = `${pictureUrl()}&edges`;
  byId("find-board").hidden = !byHand;
  draw();
  dialog.showModal();
});
