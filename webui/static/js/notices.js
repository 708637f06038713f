// What every player must be told, such as that a move which showed a secret was taken back.

import { byId, clock, el, refiller } from "./dom.js";
import { onChange, state } from "./server.js";
import { say, speaking } from "./speech.js";

const dismissed = new Set();
const keyOf = ({ entry }) => `${state.game.key} ${entry}`;

function banner(notice) {
  const dismiss = () => {
    dismissed.add(keyOf(notice));
    show();
  };
  return el("p", { class: "banner" }, `${clock(notice.time)}: ${notice.text} `, el("button", { class: "small", onclick: dismiss }, "OK"));
}

const box = el("div", { id: "notices", role: "alert" });
byId("troubles").after(box);

const showBanners = refiller(box, (notices) => notices.map(banner));

function show() {
  showBanners((state.game?.notices ?? []).filter((notice) => !dismissed.has(keyOf(notice))));
}

onChange("game", (game, before) => {
  show();
  const isNew = game && game.key === before?.key && game.notices.length > before.notices.length;
  if (isNew && speaking()) say(game.notices.at(-1).text);
});
