// Pairing a camera, a remote or a television, and the list of those that are paired.

import { byId, dialogWith, el, refill, refiller, setText, toast } from "./dom.js";
import { get, onChange, once, post, state } from "./server.js";

const ROLES = {
  camera: { title: "Scan this with the phone that will be the camera", noun: "Camera", done: "The phone is the camera now." },
  remote: { title: "Scan this with your own phone", noun: "Remote", done: "The remote is paired." },
  tv: { title: "Open this on the television", noun: "Television", done: "The television is paired." },
};

const { dialog, fields } = dialogWith("pairing", () => true);
const list = dialogWith("devices", () => true);
let role;

const offer = (address = null) => post("pairing", { role, address });

export async function pair(wanted) {
  role = wanted;
  if (!(await offer())) return;
  const addresses = (await get("addresses")) ?? [];
  refill(fields.address, addresses.map((one) => el("option", {}, one)));
  fields.address.parentElement.hidden = addresses.length < 2;
  setText(byId("pairing-title"), ROLES[role].title);
  dialog.dataset.role = role;
  showCode();
  dialog.showModal();
}

function showCode() {
  const waiting = state.devices.codes[role];
  byId("code-waiting").hidden = !waiting;
  byId("code-spent").hidden = Boolean(waiting);
  if (!waiting) return;
  const { url, code } = waiting;
  fields.address.value = new URL(url).hostname;
  if (role !== "tv") byId("pairing-qr").src = `/internal/pairing/${role}.svg?n=${code.slice(0, 4)}`;
  setText(byId("pairing-url"), role === "tv" ? url.replace("http://", "") : url);
  setText(byId("pairing-code"), code);
  setText(byId("overlay-url"), url.replace(/tv$/, "overlay"));
}

function deviceRow({ id, role: its, name, present }) {
  const { noun } = ROLES[its];
  const unpair = el("button", { type: "button", class: "small", "data-key": id, "aria-label": `Unpair the ${noun.toLowerCase()}`, onclick: once(() => post("unpair", { id })) }, "Unpair");
  return el("li", {}, el("span", {}, el("strong", {}, noun), ` ${name}`), el("span", { class: "quiet" }, present ? "connected" : "out of touch"), unpair);
}

const showPaired = refiller(byId("paired"), (paired) => paired.map(deviceRow));

onChange("devices", ({ paired }, before) => {
  showPaired(paired);
  if (!dialog.open) return;
  if (!paired.some((one) => one.role === role && !before.paired.some(({ id }) => id === one.id))) return showCode();
  dialog.close();
  toast(ROLES[role].done);
});

fields.address.addEventListener("change", () => offer(fields.address.value));
byId("new-code").addEventListener("click", once(offer));
byId("open-devices").addEventListener("click", () => list.dialog.showModal());
for (const button of document.querySelectorAll("[data-pairs]")) button.addEventListener("click", once(() => pair(button.dataset.pairs)));
