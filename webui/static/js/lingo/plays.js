// A turn's plays: their theme claims, the judge's view, hints and typed readings.

import { byId, dialogWith, el } from "../dom.js";
import { actsFor, command, state, tap } from "../server.js";
import { spelled, tiled } from "./tiles.js";

let toRead;

const reading = dialogWith("reading", (fields) => command("ReadAs", { ...toRead, text: fields.text.value }));

function askForReading(turn, play) {
  toRead = { turn: turn.id, play: play.at };
  byId("reading-tiles").replaceChildren(tiled(play.word));
  reading.fields.text.value = play.reading ?? (play.proposal?.reading ?? play.word).toUpperCase();
  reading.dialog.showModal();
}

function judgesView({ proposal, word, bonus }) {
  // Most plays fit nothing, and saying so each time would bury the rest.
  if (!proposal || !(proposal.fits || bonus)) return null;
  if (proposal.chance === 0.5) return el("p", { class: "quiet" }, "The judge cannot tell.");
  const sure = Math.round(100 * (proposal.fits ? proposal.chance : 1 - proposal.chance));
  const as = proposal.reading.toUpperCase() === word ? "" : ` as “${proposal.reading}”`;
  return el("p", { class: "quiet" }, `The judge is ${sure}% sure that it ${proposal.fits ? "fits" : "does not fit"}${as}.`);
}

function claimButtons(turn, play, key) {
  const mark = (fits) => tap("MarkPlay", { turn: turn.id, play: play.at, fits });
  const label = `${spelled(play.word)} fits ${turn.theme}`;
  const claim = { class: "small claim", "data-key": `${key}-claim`, "aria-pressed": play.bonus > 0, "aria-label": label, onclick: mark(!play.bonus) };
  return [
    el("button", claim, play.bonus ? `✓ +${play.bonus}` : play.claim === "open" ? "Claim it" : "Fits?"),
    play.claim === "open" && el("button", { class: "small", "data-key": `${key}-drop`, onclick: mark(false) }, "Let it go"),
  ];
}

export function playRow(turn, play) {
  const mine = actsFor(turn.seat) && !state.game.winners && !turn.struck;
  const key = `${turn.id}-${play.at.square}-${play.at.direction}`;
  const claimable = mine && turn.theme !== null && play.claim !== "barred";
  const status = { barred: "claim lost", open: "may fit" }[play.claim] ?? (play.bonus > 0 && `fits, +${play.bonus}`);
  return el(
    "div",
    { class: "play" },
    tiled(play.word),
    play.reading && el("em", {}, play.reading),
    claimable ? claimButtons(turn, play, key) : status && el("span", { class: "quiet" }, status),
    mine && el("button", { class: "link", "data-key": `${key}-read`, "aria-label": `Read ${spelled(play.word)} as…`, onclick: () => askForReading(turn, play) }, "Read as…"),
    !turn.struck && [judgesView(play), play.hints.map((hint) => el("p", { class: "hint" }, hint))],
  );
}
