// Doing what a button of a scene offers.

import { toast } from "../dom.js";
import { choose } from "../question.js";
import { nameOf, send, state } from "../server.js";
import { answersTo } from "./asking.js";
import { pick, usesPicks } from "./picking.js";

// A second tap this soon after a race's first was meant for the same round.
const AFTERSHOCK_MS = 1500;
let lastRace = { label: null, time: 0 };

/** Every offer anywhere in a scene, or in a part of one. */
export function offersIn(part) {
  if (part === null || typeof part !== "object") return [];
  return "deed" in part ? [part, ...offersIn(part.panel ?? null)] : Object.values(part).flatMap(offersIn);
}

function isAftershock({ label, deed, weight }) {
  if (weight !== "huge") return false;
  const [before, json] = [lastRace, JSON.stringify(deed)];
  if (before.label === label && before.json !== json && Date.now() - before.time < AFTERSHOCK_MS) return true;
  lastRace = { label, json, time: Date.now() };
  return false;
}

const latestMove = () => state.scene.history.items[0];

/** Resolves to whether to go on. Another's move may have landed while the questions were being answered. */
async function isStillMeant({ deed, timeless }, revision, latestThen) {
  if (timeless || revision === state.game.revision) return true;
  const isOpen = offersIn(state.scene).some((offer) => JSON.stringify(offer.deed) === JSON.stringify(deed));
  if (!isOpen) return toast("The game moved on while you were choosing, and that move is no longer open.");
  const latest = latestMove();
  if (latest?.id === latestThen?.id) return true;
  const words = latest && (latest.points === null ? `${latest.seat === null ? "" : `${nameOf(latest.seat)} `}${latest.text}` : latest.spoken);
  const news = words ? `Meanwhile: ${words.replace(/\.$/, "")}.` : "The game has changed.";
  return choose(`${news} Is your move still to be made?`, [{ label: "Yes, make it" }]);
}

const isTyped = ({ ask }) => ["AskText", "AskNumber", "AskCounts"].includes(ask);

/** Resolves to whether the deed was done. What was typed and then refused is asked for again, so that a slip costs little. */
async function carryOut(offer, refused = null) {
  const { deed, asks } = offer;
  const [{ revision }, latest] = [state.game, latestMove()];
  const answers = await answersTo(state.scene, asks, refused);
  if (!answers || !(await isStillMeant(offer, revision, latest))) return false;
  const command = deed.fields ? { ...deed, fields: { ...deed.fields, ...answers } } : { ...deed, ...answers };
  const why = await send("command", JSON.stringify({ revision: state.game.revision, command }));
  if (why && asks.some(isTyped)) return carryOut(offer, { answers, why });
  if (why) toast(why);
  return !why;
}

/** Resolves to whether the deed was done. */
export async function take(offer) {
  if (offer.panel) return void document.dispatchEvent(new CustomEvent("open-panel", { detail: offer.panel }));
  if (isAftershock(offer) || (offer.confirm && !confirm(offer.confirm)) || !(await carryOut(offer))) return false;
  if (usesPicks(offer)) pick([]);
  const next = offer.goes_on && offersIn(state.scene).find(({ goes_on: goesOn }) => goesOn);
  if (next) take(next);
  return true;
}
