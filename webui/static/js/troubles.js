// What has gone wrong with the disk, the network or the computer itself.

import { byId, el, refill } from "./dom.js";
import { onChange, state } from "./server.js";

const putAway = new Set();

function banner({ text, is_over: isOver }) {
  const dismiss = () => {
    putAway.add(text);
    show();
  };
  return el("p", { class: "banner" }, text, isOver && [" ", el("button", { class: "small", onclick: dismiss }, "OK")]);
}

function show() {
  const troubles = state.troubles ?? [];
  // News that has gone and comes again is news again.
  for (const old of putAway) if (!troubles.some(({ text }) => text === old)) putAway.delete(old);
  refill(byId("troubles"), troubles.filter(({ text }) => !putAway.has(text)).map(banner));
}

onChange("troubles", show);

// Old pictures make way for new ones, and a broken image would look like a fault.
function explainMissing({ target }) {
  if (!target.matches?.('img:not([id])[src*="/evidence/"]') || !byId("offline").hidden) return;
  (target.closest(".photo") ?? target).replaceWith(el("p", { class: "quiet" }, "This picture is no longer kept."));
}

document.addEventListener("error", explainMissing, true);
