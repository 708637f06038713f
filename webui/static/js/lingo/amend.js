// The shared screen's taps that amend a closed turn.

import { byId, dialogWith, el, refill } from "../dom.js";
import { command, state, tap } from "../server.js";
import { face } from "./tiles.js";

let toSplit;

const splitting = dialogWith("splitting", () => {
  const keys = [...byId("split-tiles").children];
  const chosen = toSplit.tiles.filter((_, index) => keys[index].ariaPressed === "true");
  return command("Split", { turn: toSplit.id, second: chosen.map(({ square }) => square) });
});

function askHowToSplit(turn) {
  toSplit = turn;
  const toggle = ({ target }) => (target.ariaPressed = target.ariaPressed !== "true");
  const key = ({ letter }) =>
    el("button", { type: "button", class: "tile", "aria-pressed": false, onclick: toggle }, face(letter));
  refill(byId("split-tiles"), turn.tiles.map(key));
  splitting.dialog.showModal();
}

export function amendments(turn) {
  const button = (key, label, title, onclick) =>
    el("button", { class: "small", "data-key": `${turn.id}-${key}`, title, onclick }, label);
  const give = ({ name, seated }, seat) =>
    seated &&
    seat !== turn.seat &&
    button(seat, `It was ${name}`, "Those between are taken to have passed", tap("Give", { turn: turn.id, seat }));
  const split = turn.split ? tap("Split", { turn: turn.id, second: turn.split }) : () => askHowToSplit(turn);
  return el(
    "div",
    { class: "buttons" },
    turn.tiles.length > 0 && state.game.players.map(give),
    turn.joinable && button("join", "Join", "This and the turn before are one", tap("Join", { turn: turn.id })),
    turn.tiles.length > 1 && button("split", "Split", "This was two turns", split),
    turn.split && button("choose", "Split…", "Choose the second turn's tiles", () => askHowToSplit(turn)),
    button("remove", "Remove", "Take this turn out of the game", tap("Remove", { turn: turn.id })),
  );
}
