// A player's phone: giving its name, picking a seat, and being told of its turn.

import "./photos.js";
import { byId, el, named, onSubmit, refill, refiller, setText, toast } from "./dom.js";
import { show } from "./screens.js";
import { command, nameOf, onChange, once, post, state } from "./server.js";

const BUZZ_MS = [150, 80, 150];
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
const showOthers = refiller(byId("arrivals"), (names) => names.map((name, seat) => el("li", { "data-seat": seat % 12 }, named(name))));

async function dealIn(name) {
  const { players } = state.game;
  if (!(await command(state.scene.join.deed.do, { name }))) return;
  // Someone who left and comes back gets their old seat, and anyone else the last.
  await sit(state.game.players.findIndex(({ seated }, seat) => seated && !players[seat]?.seated));
}

onSubmit(joining, ({ submitter }) => {
  const name = joining.elements.newcomer.value;
  const seat = state.game?.players.findIndex((one) => one.seated && one.name.toLowerCase() === name.trim().toLowerCase()) ?? -1;
  if (seat >= 0) return sit(seat);
  return state.scene?.join && submitter?.id !== "give-name" ? dealIn(name) : post("name", { name });
});

byId("my-seat").addEventListener("click", () => {
  if (state.game.secretSeats) toast("Seats hold secrets in this game, so only the host can free yours.");
  else if (confirm("Take this phone off your seat? You stay in the game.")) post("free", { key: state.game.key, seat: state.you.seat });
});

onChange("you", ({ name }) => {
  if (name) joining.elements.newcomer.value = name;
});

onChange(["game", "scene", "you", "lobby"], (game) => {
  const { seat, name } = state.you;
  byId("waiting").hidden = !name;
  refill(byId("my-name"), name && named(name));
  byId("pick-seat").hidden = !game?.players.some(({ seated, phone }) => seated && !phone);
  byId("deal-in").hidden = !state.scene?.join;
  setText(byId("name-label"), game && !name ? "Not on the list? Give your name." : "Your name");
  setText(byId("give-name"), name ? "Change my name" : game ? "Wait for the next game" : "Join");
  byId("give-name").classList.toggle("primary", !name && !state.scene?.join);
  showSeats((game?.players ?? []).map(({ name, seated, phone }) => ({ name, seated, phone })));
  showOthers(state.lobby);
  byId("my-seat").hidden = seat === null;
  if (seat !== null) refill(byId("my-seat"), named(nameOf(seat)));
  show(seat === null && !game?.demo ? "lobby" : "game");
});

let calledFor = null;

onChange(["game", "you"], (game) => {
  const isMine = state.you.seat !== null && game?.mover === state.you.seat;
  document.body.classList.toggle("my-turn", isMine);
  document.title = isMine ? "Your turn · Tableside" : "Tableside";
  if (isMine && calledFor !== game.key) navigator.vibrate?.(BUZZ_MS);
  calledFor = isMine ? game.key : null;
});
