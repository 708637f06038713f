// Open theme claims, and the count of tiles left before a winner is named.

import { byId, el, named, refiller, setText } from "../dom.js";
import { nameOf, state, tap } from "../server.js";
import { rackRow } from "./players.js";
import { playRow } from "./plays.js";
import { lastLay, onLingo } from "./turn.js";

const REASONS = {
  "went-out": "The bag and a rack are empty.",
  "all-passed": "Everyone has passed twice running.",
  agreed: "The table agrees that no play is left.",
};

byId("finish").addEventListener("click", tap("Finish"));
byId("play-on").addEventListener("click", tap("PlayOn"));
byId("let-claims-go").addEventListener("click", tap("LetClaimsGo"));

const hasOpenClaim = (turn) => turn.plays.some(({ claim }) => claim === "open");

const claimRows = (turns, whole) =>
  turns.map((turn) => [
    el("p", { "data-seat": turn.seat }, el("strong", { class: "who" }, named(nameOf(turn.seat))), ` · ${turn.theme}`),
    turn.plays.filter(({ claim }) => claim === "open" || turn.id === whole).map((play) => playRow(turn, play)),
  ]);

const showLastClaims = refiller(byId("last-claims"), claimRows);
const showMyClaims = refiller(byId("my-claims"), claimRows);
const showRacks = refiller(byId("left"), (racks, players) => players.map(({ seated }, seat) => seated && rackRow(seat, racks[seat])));

onLingo(({ ending, left, stock, turns }, { key, players }) => {
  const unsettled = turns.filter((turn) => !turn.struck && hasOpenClaim(turn));
  // A phone's list of turns is out of sight below the board.
  const last = lastLay(state.lingo);
  const mine = turns.filter((turn) => turn.seat === state.you.seat && (unsettled.includes(turn) || (turn === last && !turn.struck && turn.theme)));
  showMyClaims(mine, last?.id, key);
  byId("ending").hidden = ending === null || left !== null;
  if (byId("ending").hidden) return;
  setText(byId("why-ending"), `${REASONS[ending]} Each tile left costs a point: check the counts.`);
  showRacks(stock.racks, players.map(({ name, seated }) => ({ name, seated })), state.you.seat);
  const toSettle = turns.filter((turn) => unsettled.includes(turn) || mine.includes(turn));
  showLastClaims(toSettle, mine.includes(last) ? last.id : null, key, state.you.seat);
  byId("unsettled").hidden = !toSettle.length;
  byId("finish").disabled = unsettled.length > 0;
});
