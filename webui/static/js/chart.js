// A chart of the totals, turn by turn.

import { el, named, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [480, 180];
const [LEFT, EDGE] = [34, 10];

/** Round numbers that span the scores in a few steps. */
function ticks(least, most) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => (most - least) / size <= 4) ?? 1000;
  const [first, last] = [Math.floor(least / step), Math.max(1, Math.ceil(most / step))];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** `progress` holds everyone's totals after each move; a latecomer is missing from the early ones. */
export function chart(names, opening, progress, marked = null) {
  const rows = [opening, ...progress];
  const levels = ticks(Math.min(0, ...rows.flat()), Math.max(0, ...rows.flat()));
  const x = (index) => LEFT + ((WIDTH - LEFT - EDGE) * index) / Math.max(1, progress.length);
  const y = (score) => EDGE + ((HEIGHT - 2 * EDGE) * (levels.at(-1) - score)) / (levels.at(-1) - levels[0]);
  const level = (score) => [
    svg("path", { class: "level", d: `M${LEFT},${y(score)}H${WIDTH - EDGE}` }),
    svg("text", { x: LEFT - 6, y: y(score) }, String(score)),
  ];
  const line = (_, seat) =>
    svg("polyline", { "data-seat": seat, points: rows.flatMap((row, index) => (seat < row.length ? [x(index), y(row[seat])] : [])).join(" ") });
  const cursor = marked !== null && svg("path", { class: "cursor", d: `M${x(marked + 1)},0V${HEIGHT}` });
  return el(
    "figure",
    { class: "chart" },
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "The totals, turn by turn" }, levels.map(level), cursor, names.map(line)),
    el("figcaption", {}, names.map((name, seat) => el("span", { "data-seat": seat }, named(name)))),
  );
}
