// A television, or an overlay on a stream: it only shows.

import { byId, el, named, refiller } from "./dom.js";
import { show } from "./screens.js";
import { onChange, state } from "./server.js";

document.documentElement.classList.toggle("overlay", location.pathname === "/overlay");

const showNames = refiller(byId("arrivals"), (names) => names.map((name, seat) => el("li", { "data-seat": seat % 12 }, named(name))));

onChange(["game", "lobby"], (game) => {
  showNames(state.lobby);
  show(game ? "game" : "lobby");
});
