// Inviting phones.

import { byId, dialogWith, el, named, refill, refiller, setText } from "./dom.js";
import { get, onChange, once, post, state } from "./server.js";

const { dialog, fields, closeIf } = dialogWith("invite", () => true);

byId("open-invite").addEventListener("click", async () => {
  // Asking again keeps the invitation, unless this computer has moved to another network.
  if (!(await post("invite")) && !state.invitation) return;
  const { address } = state.invitation;
  const addresses = new Set([address, ...((await get("addresses")) ?? [])]);
  refill(fields.address, [...addresses].map((one) => el("option", {}, one)));
  fields.address.parentElement.hidden = addresses.size < 2;
  dialog.showModal();
});

fields.address.addEventListener("change", () => post("invite", { address: fields.address.value }));
byId("withdraw-invitation").addEventListener("click", () => closeIf(post("withdraw")));

function seatRow({ name, seated, phone }, seat) {
  const isSure = () => !state.game.secretSeats || confirm(`The next phone to take ${name}'s seat will see its secrets. If the wrong phone has seen them already, start a new game. Free it?`);
  const free = once(() => isSure() && post("free", { key: state.game.key, seat }));
  const status = phone
    ? el("button", { type: "button", class: "small", "data-key": seat, title: "Let another phone take this seat", onclick: free }, "Free the seat")
    : el("span", { class: "quiet" }, "no phone");
  return seated && el("li", { "data-seat": seat }, el("strong", { class: "who" }, named(name)), status);
}

function waitingRow(name) {
  const remove = el("button", { type: "button", class: "small", "data-key": name, "aria-label": `Remove ${name}`, onclick: once(() => post("dismiss", { name })) }, "Remove");
  return el("li", {}, el("strong", { class: "who" }, named(name)), el("span", { class: "quiet" }, "waiting for a game"), remove);
}

const showSeats = refiller(byId("phones"), (players, waiting) => [players.map(seatRow), waiting.map(waitingRow)]);

onChange(["game", "lobby"], (game) => {
  const players = game?.players ?? [];
  const isSeated = (name) => players.some((one) => one.seated && one.name.toLowerCase() === name.toLowerCase());
  showSeats(players, state.lobby.filter((name) => !isSeated(name)));
});

let codesShown = 0;

onChange("invitation", (invitation) => {
  setText(byId("open-invite"), invitation ? "Phones" : "Invite phones");
  if (!invitation) return;
  codesShown += 1;
  byId("qr").src = `/internal/invitation.svg?n=${codesShown}`;
  setText(byId("invitation-url"), invitation.url);
});
