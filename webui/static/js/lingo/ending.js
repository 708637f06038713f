// Open theme claims, and the count of tiles left before a winner is named.

import { byId, el, named, refiller, setText } from "../dom.js";
import { isHost, nameOf, state, tap } from "../server.js";
import { rackRow } from "./players.js";
import { playRow } from "./plays.js";
import { onLingo } from "./turn.js";

const REASONS = {
  "went-out": "The bag and a rack are empty.",
  "all-passed": "Everyone has passed twice running.",
  agreed: "The table agrees that no play is left.",
};

byId("finish").addEventListener("click", tap("Finish"));
byId("play-on").addEventListener("click", tap("PlayOn"));
byId("let-claims-go").addEventListener("click", tap("LetClaimsGo"));

const hasOpenClaim = (turn) => turn.plays.some(({ claim }) => claim === "open");

const claimRows = (turns) =>
  turns.map((turn) => [
    el("p", { "data-seat": turn.seat }, el("strong", { class: "who" }, named(nameOf(turn.seat))), ` · ${turn.theme}`),
    turn.plays.filter(({ claim }) => claim === "open").map((play) => playRow(turn, play)),
  ]);

const showLastClaims = refiller(byId("last-claims"), claimRows);
const showMyClaims = refiller(byId("my-claims"), claimRows);
const showRacks = refiller(byId("left"), (racks, players) => players.map(({ seated }, seat) => seated && rackRow(seat, racks[seat])));

onLingo(({ ending, left, stock, turns }, { key, players }) => {
  const unsettled = turns.filter((turn) => !turn.struck && hasOpenClaim(turn));
  showMyClaims(isHost ? [] : unsettled.filter(({ seat }) => seat === state.you.seat), key);
  byId("ending").hidden = ending === null || left !== null;
  if (byId("ending").hidden) return;
  setText(byId("why-ending"), `${REASONS[ending]} Each tile left costs a point: check the counts.`);
  showRacks(stock.racks, players.map(({ name, seated }) => ({ name, seated })), state.you.seat);
  showLastClaims(unsettled, key, state.you.seat);
  byId("unsettled").hidden = !unsettled.length;
  byId("finish").disabled = unsettled.length > 0;
});
