// What has gone wrong with the disk, the network or the computer itself.

import { byId, el, refill } from "./dom.js";
import { deleteOldestPhotos } from "./old-photos.js";
import { onChange, state } from "./server.js";

const putAway = new Set();

function banner({ text, is_over: isOver, offers_room: offersRoom }) {
  const dismiss = () => {
    putAway.add(text);
    show();
  };
  const button = (label, onclick) => [" ", el("button", { class: "small", onclick }, label)];
  if (offersRoom) return el("p", { class: "banner" }, text, button("Keep them all", dismiss), button("Delete the oldest…", deleteOldestPhotos));
  return el("p", { class: "banner" }, text, isOver && button("OK", dismiss));
}

function show() {
  const troubles = state.troubles ?? [];
  // News that has gone and comes again is news again.
  for (const old of putAway) if (!troubles.some(({ text }) => text === old)) putAway.delete(old);
  refill(byId("troubles"), troubles.filter(({ text }) => !putAway.has(text)).map(banner));
}

onChange("troubles", show);

// Old pictures may have been deleted, and a broken image would look like a fault.
function explainMissing({ target }) {
  if (!target.matches?.('img:not([id])[src*="/evidence/"]') || !byId("offline").hidden) return;
  (target.closest(".photo") ?? target).replaceWith(el("p", { class: "quiet" }, "This picture is no longer kept."));
}

document.addEventListener("error", explainMissing, true);
