// The turn in progress.

import { byId, count, el, named, refill, refiller, setText } from "../dom.js";
import { command, isHost, nameOf, onChange, once, state, tap } from "../server.js";
import { tiled } from "./tiles.js";
import { foulsOf, mayLay, onLingo, wordsOf } from "./turn.js";

byId("done").addEventListener("click", tap("Done"));
byId("pass").addEventListener("click", tap("PassTurn"));
byId("exchange").addEventListener("click", tap("PassTurn", { exchange: true }));
byId("lifted").addEventListener("click", tap("Lifted"));
byId("new-theme").addEventListener("click", once(() => command("NewTheme", { seat: state.you.seat ?? state.game.mover })));

const showOpenTurn = refiller(byId("open-turn"), (open, leaving, returning, closesItself, mine) => {
  const comings = [
    leaving && el("p", {}, `${count(leaving, "tile")} taken off the board.`),
    returning && el("p", {}, `${count(returning, "tile")} put back, for no new points.`),
  ].filter(Boolean);
  if (!open) return comings.length ? comings : mine && el("p", { class: "quiet" }, "Lay your tiles, or tap a square to type them.");
  const sum = `${count(open.tiles.length, "tile")} so far`;
  const note = el("span", { class: "quiet" }, closesItself || !mine ? sum : `${sum}. Tap Done to score.`);
  return [...comings, el("div", { class: "plays" }, wordsOf(open).map(tiled), note), ...foulsOf(open)];
});

function showTheme({ theme, themed, maySwap }) {
  byId("theme-card").hidden = isHost ? !themed : theme === null;
  setText(byId("theme"), theme ?? "on their phone");
  byId("theme-card").classList.toggle("secret", theme === null);
  byId("new-theme").hidden = !maySwap || theme === null;
}

onLingo((lingo, { mover }) => {
  byId("now").hidden = lingo.ending !== null;
  if (byId("now").hidden) return;
  byId("now").dataset.seat = mover;
  refill(byId("mover"), !isHost && mayLay() ? "Your turn" : [named(nameOf(mover)), "'s turn"]);
  showTheme(lingo);
  showOpenTurn(lingo.open, lingo.leaving, lingo.returning, lingo.closesItself, mayLay());
  byId("to-lift").hidden = !lingo.toLift.length;
  refill(byId("lift-tiles"), tiled(lingo.toLift));
  byId("turn-buttons").hidden = !mayLay();
  byId("done").disabled = !lingo.open && !lingo.leaving && !lingo.returning;
  byId("pass").disabled = Boolean(lingo.open);
  byId("exchange").disabled = Boolean(lingo.open) || !lingo.mayExchange;
  setText(byId("bag"), lingo.stock.bag ? `${lingo.stock.bag} in the bag` : "The bag is empty");
});

onChange(["camera", "lingo"], ({ closesIn }) => {
  const countdown = byId("countdown");
  if (countdown.classList.toggle("idle", !state.lingo?.closesItself || closesIn === null)) return;
  countdown.querySelector("progress").value = closesIn / state.lingo.countdown;
  setText(countdown.querySelector("span"), `Scoring in ${Math.max(1, Math.ceil(closesIn))}`);
});
