// Stepping through a film, whose frames come as one picture, in rows.

import { byId, setText } from "../dom.js";
import { evidenceUrl } from "../exhibit.js";

const SLOW_MS = 700;

const [sheet, slider] = [byId("film-frame").firstElementChild, byId("film-slider")];
let film;
let playing;

function stopAt(frame) {
  const { columns, captions } = film;
  clearTimeout(playing);
  slider.value = frame;
  Object.assign(sheet.style, { width: `${100 * columns}%`, left: `${-100 * (frame % columns)}%`, top: `${-100 * Math.floor(frame / columns)}%` });
  setText(byId("film-caption"), captions[frame]);
  byId("film-earlier").disabled = frame === 0;
  byId("film-later").disabled = frame === captions.length - 1;
}

function playFrom(frame) {
  stopAt(frame);
  if (frame + 1 < film.captions.length) playing = setTimeout(() => byId("panel").open && playFrom(frame + 1), SLOW_MS);
}

/** With null, it puts the player away. */
export function showFilm(next) {
  clearTimeout(playing);
  film = next;
  byId("film").hidden = !film;
  if (!film) return;
  sheet.src = evidenceUrl(film.photo);
  slider.max = film.captions.length - 1;
  slider.focus();
  playFrom(0);
}

slider.addEventListener("input", () => stopAt(slider.valueAsNumber));
byId("film-earlier").addEventListener("click", () => stopAt(slider.valueAsNumber - 1));
byId("film-later").addEventListener("click", () => stopAt(slider.valueAsNumber + 1));
byId("film-play").addEventListener("click", () => playFrom(0));
