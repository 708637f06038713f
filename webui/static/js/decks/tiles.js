// A deck's pictures, as they are drawn everywhere.

import { el, svg } from "../dom.js";

export const thumbnail = (picture) => el("img", { src: picture.snapshots[0], alt: "", draggable: "false" });

export const choice = (picture, onclick) =>
  el("button", { type: "button", class: "picture", "data-key": `picture-${picture.id}`, onclick }, thumbnail(picture), el("bdi", {}, picture.name));

/** An image on which `mark(figures)` rings each person. */
export function markable(src, alt = "") {
  const rings = svg("svg", { "aria-hidden": "true" });
  const ring = ({ x, y }) => svg("circle", { cx: `${100 * x}%`, cy: `${100 * y}%`, r: "8%" });
  return {
    element: el("div", { class: "marked" }, el("img", { src, alt }), rings),
    mark: (figures) => rings.replaceChildren(...figures.map(ring)),
  };
}

/**
 * A function that shows a list of pictures, and gives back their tiles. A tile is built anew only
 * when its `signature` changes: a rebuilt button loses a tap.
 */
export function tiler(parent, signature, build) {
  let tiles = new Map();
  return (pictures) => {
    tiles = new Map(pictures.map((picture) => [signature(picture), tiles.get(signature(picture)) ?? build(picture)]));
    const elements = [...tiles.values()].map((tile) => tile.element);
    for (const child of [...parent.children]) if (!elements.includes(child)) child.remove();
    for (const [place, element] of elements.entries()) {
      if (parent.children[place] !== element) parent.insertBefore(element, parent.children[place] ?? null);
    }
    return [...tiles.values()];
  };
}
