// A phone: picking a seat, and giving it up.

import { byId, el, named, onSubmit, refill, refiller, toast } from "./dom.js";
import { show } from "./screens.js";
import { command, nameOf, onChange, once, post, state } from "./server.js";

const joining = byId("join");

const isSure = (seat) => !state.game.secretSeats || confirm(`Are you ${nameOf(seat)}? This seat holds secrets, so only the host can move you afterwards.`);
const sit = (seat) => isSure(seat) && post("sit", { key: state.game.key, seat });

function seatButton({ name, seated, phone }, seat) {
  const button = el("button", { class: "large", "data-seat": seat, "data-key": seat, onclick: once(() => sit(seat)) }, named(name));
  if (phone) button.append(el("span", { class: "quiet" }, " has a phone"));
  button.disabled = phone;
  return seated && button;
}

const showSeats = refiller(byId("seats"), (players) => players.map(seatButton));

onSubmit(joining, async () => {
  const { players } = state.game;
  if (!(await command(state.scene.join.deed.do, { name: joining.elements.newcomer.value }))) return;
  // Someone who left and comes back gets their old seat, and anyone else the last.
  await sit(state.game.players.findIndex(({ seated }, seat) => seated && !players[seat]?.seated));
  joining.reset();
});

byId("my-seat").addEventListener("click", () => {
  if (state.game.secretSeats) toast("Seats hold secrets in this game, so only the host can free yours.");
  else if (confirm("Take this phone off your seat? You stay in the game.")) post("free", { key: state.game.key, seat: state.you.seat });
});

onChange(["game", "scene", "you"], (game) => {
  const { seat } = state.you;
  byId("no-game").hidden = Boolean(game);
  byId("pick-seat").hidden = !game;
  joining.hidden = !state.scene?.join;
  showSeats((game?.players ?? []).map(({ name, seated, phone }) => ({ name, seated, phone })));
  byId("my-seat").hidden = seat === null;
  if (seat !== null) refill(byId("my-seat"), named(nameOf(seat)));
  show(seat === null && !game?.demo ? "lobby" : "game");
});
