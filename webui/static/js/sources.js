// Choosing how Tableside sees the table: on the first run, and in the Camera dialog.

import { byId, dialogWith, el, refiller, setText } from "./dom.js";
import { pair } from "./pairing.js";
import { get, onChange, once, post, state } from "./server.js";

const THUMBNAIL_MS = 250;
const LIST_MS = 2000; // so that a webcam shows up when it is plugged in

const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
const use = (source, photos = false) => post("camera", { source, photos });
const { dialog, fields, closeIf } = dialogWith("source", () => use(fields.source.value));
const pairedPhone = () => state.devices.paired.find(({ role }) => role === "camera");

async function showLive(canvas, source) {
  for (await sleep(0); canvas.isConnected && dialog.open; await sleep(THUMBNAIL_MS)) {
    const response = await fetch("/internal/thumbnail", { method: "POST", body: JSON.stringify({ source }) }).catch(() => null);
    const picture = response?.status === 200 && (await response.blob().then(createImageBitmap).catch(() => null));
    canvas.classList.toggle("live", Boolean(picture));
    if (!picture) continue;
    [canvas.width, canvas.height] = [picture.width, picture.height];
    canvas.getContext("2d").drawImage(picture, 0, 0);
    picture.close();
  }
}

function webcamButton({ name, source, inUse }) {
  const canvas = el("canvas", { "aria-hidden": true });
  showLive(canvas, source);
  return el("button", { type: "button", "data-key": source, "aria-pressed": inUse, onclick: once(() => closeIf(use(source))) }, canvas, name);
}

const showWebcams = refiller(byId("webcams"), (webcams) => webcams.map(webcamButton));
let openings = 0;

async function open() {
  const { source, way, mode } = state.camera;
  openings += 1;
  const opening = openings;
  fields.source.value = source === "phone" || /^(\d+$|webcam:)/.test(source) ? "" : source;
  for (const button of dialog.querySelectorAll("[data-way]")) button.setAttribute("aria-pressed", button.dataset.way === way && (way === "phone") === (mode === "camera"));
  dialog.showModal();
  for (; dialog.open && opening === openings; await sleep(LIST_MS)) {
    const webcams = byId("offline").hidden && (await get("webcams"));
    if (!webcams) continue;
    showWebcams(webcams, opening);
    byId("no-webcam").hidden = webcams.length > 0;
  }
}

function pairPhone() {
  dialog.close();
  pair("camera");
}

const WAYS = {
  // One that is out of touch has most likely closed its page, and a new code leads back to it.
  phone: () => (pairedPhone()?.present ? closeIf(use("phone")) : pairPhone()),
  webcam: open,
  photos: () => closeIf(use(null, true)),
  none: () => closeIf(use(null)),
};

for (const button of document.querySelectorAll("[data-way]")) button.addEventListener("click", once(WAYS[button.dataset.way]));
byId("other-phone").addEventListener("click", once(pairPhone));
byId("open-source").addEventListener("click", once(open));

onChange("devices", () => {
  const phone = pairedPhone();
  byId("other-phone").hidden = !phone?.present;
  setText(dialog.querySelector('[data-way="phone"]'), phone?.present ? "Use the paired phone" : "Use a phone");
});
