// Setting the clock and a match, and typing in a match's points.

import { byId, dialogWith, el, named, onSubmit, refiller, setText } from "../dom.js";
import { onChange, once, post, state } from "../server.js";

const UNITS = { turn: 1, game: 60 }; // A turn's limit is typed in seconds, and a game's in minutes.

const { dialog, fields } = dialogWith("clock", () => {
  const per = fields.per.value;
  return post("clock", { limit: per ? { per, seconds: UNITS[per] * fields[per].valueAsNumber } : null });
});

function showLimit() {
  for (const per of Object.keys(UNITS)) fields[per].parentElement.hidden = fields[per].disabled = fields.per.value !== per;
}

byId("open-clock").addEventListener("click", () => {
  const { limit } = state.clock;
  fields.per.value = limit?.per ?? "turn";
  if (limit) fields[limit.per].value = Math.ceil(limit.seconds / UNITS[limit.per]);
  showLimit();
  dialog.showModal();
});

fields.per.addEventListener("change", showLimit);
byId("pause-clock").addEventListener("click", once(() => post("clock/pause", { paused: !state.clock.reading.paused })));

onChange(["clock", "game"], ({ limit, reading }) => {
  byId("open-clock").hidden = !limit && (state.game?.mover ?? null) === null;
  byId("pause-clock").hidden = !reading;
  setText(byId("pause-clock"), reading?.paused ? "Start the clock" : "Pause");
});

const [playsTo, points] = [byId("plays-to"), byId("match-target")];

playsTo.addEventListener("change", () => (points.parentElement.hidden = points.disabled = playsTo.value !== "points"));

/** The match that the setup form asks for, or null for one game. */
export function target() {
  if (playsTo.value === "points") return { goal: "points", number: points.valueAsNumber };
  return playsTo.value ? { goal: "wins", number: Number(playsTo.value) } : null;
}

const form = byId("match-points");

const showFields = refiller(byId("points-fields"), (names, typed) =>
  names.map((name, seat) => el("label", { class: "field", "data-seat": seat }, el("span", { class: "who" }, named(name)), el("input", { type: "number", value: typed?.[seat] ?? 0, required: "" }))),
);

onSubmit(form, () => post("match/points", { key: state.game.key, points: [...form.querySelectorAll("input")].map((input) => input.valueAsNumber) }));

onChange(["evening", "game"], ({ match }) => {
  form.hidden = !match?.needs_points;
  if (!form.hidden && state.game) showFields(state.game.players.map(({ name }) => name), match.typed, state.game.key);
  byId("rematch").disabled = Boolean(match?.needs_points && !match.typed);
  form.querySelector("button").classList.toggle("primary", !match?.typed);
  setText(byId("rematch"), !match ? "Rematch" : match.winner === null ? "Next game" : "Another match");
});
