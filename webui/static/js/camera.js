// The live picture, the grid on it, and what the camera has to say.

import { byId, dialogWith, setText } from "./dom.js";
import { onChange, post, state } from "./server.js";

const picture = byId("picture");
const sharp = byId("sharp");
let pictureShown = null;

/** An SVG path along the rows and columns of a grid's nodes. */
export function gridPath(nodes) {
  const columns = nodes[0].map((_, col) => nodes.map((row) => row[col]));
  return [...nodes, ...columns].map((line) => `M${line.join("L")}`).join("");
}

export const cornersOf = (nodes) => [nodes[0][0], nodes[0].at(-1), nodes.at(-1).at(-1), nodes.at(-1)[0]];

/** Racks are secret and the screen is shared, so in play only the board's outline stays sharp. */
function outline(grid) {
  const corners = cornersOf(grid);
  const middle = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
  const widened = (corner) => corner.map((at, axis) => `${100 * (at + 0.08 * (at - middle[axis]))}%`).join(" ");
  sharp.style.clipPath = `polygon(${corners.map(widened)})`;
}

/** One picture is fetched at a time, so a slow machine skips some and never falls behind. */
function refreshPicture() {
  const latest = state.camera.picture;
  if (latest === null || latest === pictureShown || !picture.complete || document.hidden) return;
  pictureShown = latest;
  picture.src = `/internal/picture?n=${latest}`;
}

function status(camera) {
  if (camera.problem) return ["bad", camera.problem];
  if (camera.notice) return ["idle", camera.notice];
  if (camera.mode === "off") return ["idle", "The camera is off: add photos, or type the tiles."];
  if (camera.mode === "photos") return ["good", "Add a photo after each turn."];
  if (!camera.grid) return camera.picture === null ? ["idle", "Starting the camera."] : ["good", "The view is good."];
  if (state.lingo?.rules.improv) return ["good", "The view is good: following the crossword."];
  const size = `${camera.grid.length - 1} × ${camera.grid[0].length - 1}`;
  return ["good", `The view is good: a ${size} board${camera.byHand ? ", by your corners" : ""}.`];
}

picture.addEventListener("load", () => {
  [sharp.width, sharp.height] = [picture.naturalWidth, picture.naturalHeight];
  sharp.getContext("2d").drawImage(picture, 0, 0);
  if (state.camera.mode === "photos") refreshPicture();
});
document.addEventListener("visibilitychange", () => state.camera && refreshPicture());

onChange("camera", (camera) => {
  const [mood, text] = status(camera);
  byId("sight").dataset.mood = mood;
  setText(byId("sight"), text);
  byId("viewfinder").hidden = byId("open-corners").hidden = camera.picture === null;
  byId("grid").setAttribute("d", camera.grid ? gridPath(camera.grid) : "");
  if (camera.grid) outline(camera.grid);
  sharp.hidden = !camera.grid;
  refreshPicture();
});

const use = (source) => post("camera", { source: source || null });
const choosing = dialogWith("source", (fields) => use(fields.source.value));

choosing.dialog.addEventListener("click", ({ target }) => {
  if (target.matches("button[value]")) choosing.closeIf(use(target.value));
});

byId("open-source").addEventListener("click", () => {
  const { source } = state.camera;
  choosing.fields.source.value = /^\d+$/.test(source) ? "" : source;
  choosing.dialog.showModal();
});
