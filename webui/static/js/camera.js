// The live picture, the grid on it, and what the camera has to say.

import { byId, count, setText } from "./dom.js";
import { onChange, state } from "./server.js";

const picture = byId("picture");
let pictureShown = null;

/** An SVG path along the rows and columns of a grid's nodes. */
export function gridPath(nodes) {
  const columns = nodes[0].map((_, col) => nodes.map((row) => row[col]));
  return [...nodes, ...columns].map((line) => `M${line.join("L")}`).join("");
}

export const cornersOf = (nodes) => [nodes[0][0], nodes[0].at(-1), nodes.at(-1).at(-1), nodes.at(-1)[0]];

/** The server blurs racks and hands. Only to aim for the next game does it show a finished one whole. */
export const pictureUrl = () => `/internal/picture?n=${state.camera.picture}${document.body.dataset.screen === "game" ? "" : "&aiming"}`;

/** One picture is fetched at a time, so a slow machine skips some and never falls behind. */
function refreshPicture() {
  if (state.camera.picture === null) {
    pictureShown = null;
    picture.removeAttribute("src"); // Or it would show again while the next one loads.
  } else if (pictureUrl() !== pictureShown && picture.complete && !document.hidden) {
    picture.src = pictureShown = pictureUrl();
  }
}

function cardStatus(camera) {
  if (camera.mode === "off") return ["idle", "The camera is off: add photos, or tap in the cards."];
  if (camera.mode === "photos" && camera.picture === null) return ["good", "Add a photo after each move."];
  if (camera.picture === null) return camera.problem ? ["bad", camera.problem] : ["idle", camera.notice ?? "Starting the camera."];
  // Until the game begins, what the camera has to say is about some other game.
  if (document.body.dataset.screen !== "game") return ["idle", "Aim the camera at where the cards will lie."];
  if (camera.problem) return ["bad", camera.problem];
  if (camera.notice ?? camera.note) return ["idle", camera.notice ?? camera.note];
  if (camera.mode === "photos") return ["good", "Add a photo after each move."];
  return ["good", camera.cards.length ? `Following ${count(camera.cards.length, "card")}.` : "Watching for cards."];
}

function status(camera) {
  if (camera.mode === "off" && camera.way === "none") return ["idle", "No camera: moves are tapped in."];
  if (camera.mode === "off" && camera.way === "photos") return ["good", "Add a photo after each turn."];
  // Corners can be placed only in a game with a board.
  if (byId("open-corners").classList.contains("elsewhere")) return cardStatus(camera);
  if (camera.problem) return ["bad", camera.problem];
  if (camera.notice) return ["idle", camera.notice];
  if (camera.mode === "off") return ["idle", "The camera is off: add photos, or type the tiles."];
  if (camera.mode === "photos") return ["good", "Add a photo after each turn."];
  if (!camera.grid) return camera.picture === null ? ["idle", "Starting the camera."] : ["good", "The view is good."];
  if (state.scene?.board?.shape === null) return ["good", "The view is good: following the crossword."];
  const size = `${camera.grid.length - 1} × ${camera.grid[0].length - 1}`;
  return ["good", `The view is good: a ${size} board${camera.byHand ? ", by your corners" : ""}.`];
}

picture.addEventListener("load", () => {
  if (state.camera.mode === "photos") refreshPicture();
});
document.addEventListener("visibilitychange", () => state.camera && refreshPicture());

function showCamera() {
  const { camera } = state;
  if (!camera) return;
  const [mood, text] = status(camera);
  byId("sight").dataset.mood = mood;
  setText(byId("sight"), text);
  byId("viewfinder").hidden = byId("open-corners").hidden = camera.picture === null;
  byId("grid").setAttribute("d", camera.grid ? gridPath(camera.grid) : camera.cards.map((card) => `M${card.join("L")}Z`).join(""));
  document.body.dataset.way = camera.mode === "off" ? (camera.way ?? "") : "";
  document.body.classList.toggle("game-on", state.game?.winners === null);
  refreshPicture();
}

onChange(["camera", "game"], showCamera);
new MutationObserver(showCamera).observe(document.body, { attributeFilter: ["data-game", "data-screen"] });
