// A race to a pile, frame by frame. The frames come as one picture, in rows.

import { byId, dialogWith, refill, setText } from "../dom.js";
import { evidenceUrl } from "../exhibit.js";
import { command, state } from "../server.js";
import { cardName, drawCard, heap } from "./cards.js";

const SLOW_MS = 700;

const { dialog, fields } = dialogWith("race", () => command("ChallengeOrder", { move: shown.id, by: state.you.seat }));
const sheet = byId("race-frame").firstElementChild;
let shown;
let playing;

function showFrame(frame) {
  const { race, beneath, cards } = shown;
  const { columns, first, second, times } = race;
  const { faces } = state.loonacy;
  fields.frame.value = frame;
  sheet.style.width = `${100 * columns}%`;
  sheet.style.left = `${-100 * (frame % columns)}%`;
  sheet.style.top = `${-100 * Math.floor(frame / columns)}%`;
  const event = frame >= second ? `${cardName(faces, cards[0])} is on top of it` : frame >= first ? `${cardName(faces, beneath)} is down` : "neither is down";
  setText(byId("race-caption"), `Frame ${frame + 1} of ${times.length}, at ${((times[frame] - times[0]) / 1000).toFixed(2)} s: ${event}.`);
  byId("race-earlier").disabled = frame === 0;
  byId("race-later").disabled = frame === times.length - 1;
}

function stopAt(frame) {
  clearTimeout(playing);
  showFrame(frame);
}

function playFrom(frame) {
  stopAt(frame);
  if (frame + 1 < shown.race.times.length) playing = setTimeout(() => dialog.open && playFrom(frame + 1), SLOW_MS);
}

export function replayRace(move) {
  const { faces } = state.loonacy;
  const { times, second } = move.race;
  shown = move;
  sheet.src = evidenceUrl(move.evidence);
  fields.frame.max = times.length - 1;
  const later = `${(times[second] / 1000).toFixed(2)} s later`;
  refill(byId("race-cards"), heap({ label: "First" }, drawCard(faces, move.beneath)), heap({ label: later }, drawCard(faces, move.cards[0])));
  dialog.showModal();
  playFrom(0);
}

fields.frame.addEventListener("input", () => stopAt(fields.frame.valueAsNumber));
byId("race-earlier").addEventListener("click", () => stopAt(fields.frame.valueAsNumber - 1));
byId("race-later").addEventListener("click", () => stopAt(fields.frame.valueAsNumber + 1));
byId("race-play").addEventListener("click", () => playFrom(0));
