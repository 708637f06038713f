// The table at one moment: the camera's picture with its marks, or a drawing.

import { el, svg } from "./dom.js";
import { cardDiagram } from "./pieces/cards.js";
import { boardDiagram } from "./pieces/tiles.js";
import { state } from "./server.js";

/** The key keeps a browser from showing the same number's picture from another game. */
export const evidenceUrl = (number) => `/internal/evidence/${number}?game=${state.game.key}`;

export function photoOf({ caption, evidence, marks }, urlOf = evidenceUrl) {
  if (evidence === null) return null;
  const outlines = marks.map((points) => svg("polygon", { points: points.join(" ") }));
  return el(
    "div",
    { class: "photo" },
    el("img", { src: urlOf(evidence), alt: `The camera's picture: ${caption}` }),
    svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": true }, outlines),
  );
}

export const diagramOf = ({ diagram }) => diagram && (diagram.rows ? boardDiagram(diagram) : cardDiagram(diagram));

export const figure = (picture, caption) => picture && el("figure", {}, picture, el("figcaption", {}, caption));
