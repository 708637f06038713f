// A chart of the totals, turn by turn.

import { el, listed, named, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [480, 180];
const [LEFT, EDGE] = [34, 10];
// By seat, for those who cannot tell the colours apart.
const DASHES = ["none", "9 4", "3 3", "12 3 3 3", "18 4", "3 8", "9 3 3 3 3 3", "6 9", "9 3 9 9", "3 3 3 9", "18 3 6 3", "1 2"];

const stroke = (seat, points) => svg("polyline", { "data-seat": seat, "stroke-dasharray": DASHES[seat], points: points.join(" ") });

/** Round numbers that span the scores in a few steps. */
function ticks(least, most) {
  const step = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((size) => (most - least) / size <= 4) ?? 1000;
  const [first, last] = [Math.floor(least / step), Math.max(1, Math.ceil(most / step))];
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/** `progress` holds everyone's totals after each move; a latecomer is missing from the early ones. */
export function chart(names, opening, progress, marked = null, step = "turn") {
  const rows = [opening, ...progress];
  const levels = ticks(Math.min(0, ...rows.flat()), Math.max(0, ...rows.flat()));
  const x = (index) => LEFT + ((WIDTH - LEFT - EDGE) * index) / Math.max(1, progress.length);
  const y = (score) => EDGE + ((HEIGHT - 2 * EDGE) * (levels.at(-1) - score)) / (levels.at(-1) - levels[0]);
  const level = (score) => [
    svg("path", { class: "level", d: `M${LEFT},${y(score)}H${WIDTH - EDGE}` }),
    svg("text", { x: LEFT - 6, y: y(score) }, String(score)),
  ];
  const line = (_, seat) => stroke(seat, rows.flatMap((row, index) => (seat < row.length ? [x(index), y(row[seat])] : [])));
  const legend = (name, seat) => el("span", { "data-seat": seat }, svg("svg", { viewBox: "0 0 40 4", "aria-hidden": true }, stroke(seat, [0, 2, 40, 2])), named(name));
  const inWords = `The totals, ${step} by ${step}, ending at ${listed(rows.at(-1).map((total, seat) => `${total} for ${names[seat]}`))}`;
  const cursor = marked !== null && svg("path", { class: "cursor", d: `M${x(marked + 1)},0V${HEIGHT}` });
  return el(
    "figure",
    { class: "chart" },
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": inWords }, levels.map(level), cursor, names.map(line)),
    el("figcaption", {}, names.map(legend)),
  );
}
