// The winner's screen.

import { chart } from "./chart.js";
import { byId, listed, refiller, setText } from "./dom.js";
import { onChange, once, post, state } from "./server.js";
import { say } from "./speech.js";

export function verdict(names, winners) {
  if (!winners.length) return "Nobody wins";
  return `${listed(winners.map((seat) => names[seat]))} ${winners.length > 1 ? "share the win" : "wins"}`;
}

const showChart = refiller(byId("final-chart"), (names, opening, progress) => progress.length > 0 && chart(names, opening, progress));

byId("rematch").addEventListener("click", once(() => post("rematch", { key: state.game.key })));

onChange("game", (game, before) => {
  const over = document.body.classList.toggle("over", Boolean(game?.winners));
  if (!over) return;
  const names = game.players.map(({ name }) => name);
  const headline = `${verdict(names, game.winners)}!`;
  byId("finale").dataset.seat = game.winners[0] ?? "";
  setText(byId("winner"), headline);
  showChart(names, game.opening, game.progress);
  byId("rematch").hidden = byId("another-game").hidden = byId("see-replay").hidden = game.demo;
  if (game.key === before?.key && !before.winners) say(headline);
});
