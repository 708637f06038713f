// Tonight's tally, and how the match stands.

import { byId, count, el, named, refiller } from "../dom.js";
import { onChange, state } from "../server.js";
import { say } from "../speech.js";

const chip = (name, figure, seat = null) => el("span", { class: "chip", "data-seat": seat }, named(name), " ", el("strong", {}, String(figure)));

const tonight = (games, tally) => [el("span", { class: "quiet" }, `Wins tonight, of ${count(games, "game")}`), tally.map(({ name, wins }) => chip(name, wins))];

function standing({ target, round, totals, winner }, names) {
  const goal = count(target.number, target.goal === "wins" ? "win" : "point");
  const title = winner === null ? `Game ${round}, first to ${goal}` : el("strong", {}, named(names[winner]), " wins the match!");
  return [el("span", {}, title), totals.map((total, seat) => chip(names[seat], total, seat))];
}

const tallies = [...document.querySelectorAll(".tally")].map((box) => [box, refiller(box, tonight)]);
const showMatch = refiller(byId("match-standing"), standing);

onChange(["evening", "game"], ({ games, tally, match }, before) => {
  for (const [box, show] of tallies) {
    // Beside the result of the only game, it would say nothing new.
    box.hidden = games < (box.closest("#finale") ? 2 : 1);
    show(games, tally);
  }
  byId("match-standing").hidden = !match || !state.game;
  if (byId("match-standing").hidden) return;
  const names = state.game.players.map(({ name }) => name);
  showMatch(match, names);
  if (match.winner !== null && before?.match?.winner === null) say(`${names[match.winner]} wins the match!`);
});
