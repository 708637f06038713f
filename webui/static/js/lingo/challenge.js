// Choosing what to challenge in a turn.

import { byId, dialogWith, el, refill, setText } from "../dom.js";
import { command, nameOf, once, state } from "../server.js";
import { face } from "./tiles.js";

let challenged;
let tilesShowing;

function challenge(name, details) {
  const by = state.you.seat ?? (fields.by.value ? Number(fields.by.value) : null);
  return command(name, { turn: challenged.id, by, ...details });
}

const { dialog, fields, closeIf } = dialogWith("challenge", () =>
  challenge("ChallengeReading", { square: tilesShowing[fields.tile.selectedIndex].square, symbol: fields.symbol.value }),
);

const ground = (label, name, details) => el("button", { type: "button", onclick: once(() => closeIf(challenge(name, details))) }, label);

function grounds(turn) {
  const text = (play) => play.reading ?? play.word;
  return [
    turn.plays.map((play) => ground(`${text(play)} is no word`, "ChallengeWord", { play: play.at })),
    turn.plays.map((play) => play.bonus > 0 && ground(`${text(play)} does not fit “${turn.theme}”`, "ChallengeClaim", { play: play.at })),
    turn.fouls.map(({ rule, text: foul }) => ground(`A foul: ${foul}`, "ChallengeFoul", { rule })),
    ground("A foul that the referee missed", "ChallengeFoul"),
  ];
}

export function askWhatToChallenge(turn) {
  challenged = turn;
  tilesShowing = state.lingo.tiles.filter((tile) => tile.turn === turn.id);
  dialog.querySelector("form").reset();
  setText(byId("challenge-title"), `Challenge ${nameOf(turn.seat)}'s turn`);
  const challengers = state.game.players.map(({ name, seated }, seat) => seated && el("option", { value: seat }, name));
  refill(fields.by, el("option", { value: "" }, "The table"), challengers);
  refill(byId("grounds"), grounds(turn));
  refill(fields.tile, tilesShowing.map(({ letter }, index) => el("option", {}, `${face(letter)} (tile ${index + 1})`)));
  byId("misread").hidden = !tilesShowing.length;
  dialog.showModal();
}
