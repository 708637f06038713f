// A television, or an overlay on a stream: it only shows.

import { byId, el, named, refiller } from "./dom.js";
import { show } from "./screens.js";
import { onChange, state } from "./server.js";

const [SHRINK, SMALLEST] = [0.92, 0.3];

document.documentElement.classList.toggle("overlay", location.pathname === "/overlay");

const showNames = refiller(byId("arrivals"), (names) => names.map((name, seat) => el("li", { "data-seat": seat % 12 }, named(name))));

onChange(["game", "lobby"], (game) => {
  showNames(state.lobby);
  show(game ? "game" : "lobby");
});

/** Nobody can scroll a television, so what is too tall for its box is drawn smaller. */
function fit() {
  for (const box of document.querySelectorAll("#cards, #now, #history, #dispute form")) {
    for (let zoom = 1; zoom > SMALLEST; zoom *= SHRINK) {
      box.style.setProperty("--fit", zoom);
      if (box.scrollHeight <= box.clientHeight + 1) break;
    }
  }
}

onChange(["game", "scene", "evening"], () => queueMicrotask(fit)); // once all is redrawn
addEventListener("resize", fit);
document.addEventListener("load", fit, { capture: true }); // of a picture
document.fonts.ready.then(fit);
