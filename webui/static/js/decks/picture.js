// Naming, splitting, merging, turning and removing one picture.

import { byId, dialogWith, el, refill } from "../dom.js";
import { once } from "../server.js";
import { edit } from "./api.js";
import { choice } from "./tiles.js";

const snapshots = byId("picture-snapshots");
let key, picture;

const apply = (name, details) => edit(key, name, { id: picture.id, ...details });
const { dialog, fields, closeIf } = dialogWith("deck-picture", () => apply("Name", { name: fields.name.value }));

const chosen = () => [...snapshots.children].flatMap((button, place) => (button.getAttribute("aria-pressed") === "true" ? [place] : []));

function snapshot(src, place) {
  const toggle = ({ currentTarget }) => {
    currentTarget.setAttribute("aria-pressed", !chosen().includes(place));
    byId("split-picture").disabled = [0, picture.snapshots.length].includes(chosen().length);
  };
  return el("button", { type: "button", class: "picture", "aria-pressed": "false", onclick: toggle }, el("img", { src, alt: `Snapshot ${place + 1}` }));
}

function fill(deck, id) {
  [key, picture] = [deck.key, deck.gallery.find((each) => each.id === id)];
  const others = deck.gallery.filter((other) => other !== picture);
  const merge = (other) => once(() => closeIf(apply("Merge", { keep: other.id, drop: id })));
  refill(snapshots, picture.snapshots.map(snapshot));
  refill(byId("merging").querySelector(".choices"), others.map((other) => choice(other, merge(other))));
  byId("merging").hidden = !others.length;
  byId("split-picture").hidden = byId("split-advice").hidden = picture.snapshots.length === 1;
  byId("split-picture").disabled = true;
}

export function editPicture(deck, id) {
  fill(deck, id);
  fields.name.value = picture.name;
  byId("merging").open = false;
  dialog.showModal();
  fields.name.select();
}

byId("split-picture").addEventListener("click", once(() => closeIf(apply("Split", { snapshots: chosen() }))));
byId("remove-picture").addEventListener("click", once(() => closeIf(apply("Remove"))));
byId("turn-picture").addEventListener("click", async () => {
  const deck = await apply("Turn");
  if (deck) fill(deck, picture.id);
});
