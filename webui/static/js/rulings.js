// How the table settled a dispute, in words.

import { el, listed } from "./dom.js";

export function rulingNote({ by, question, outcome, yes, no }, names) {
  const side = (word, seats) => seats.length > 0 && `${word}: ${listed(seats.map((seat) => names[seat]))}.`;
  const votes = [side("Yes", yes), side("No", no)].filter(Boolean).join(" ");
  const asked = by === null ? "Challenged: " : `${names[by]} challenged: `;
  return el("p", { class: "ruling" }, asked, question, " ", el("strong", {}, outcome), " ", votes);
}
