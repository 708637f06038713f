// Doing what a button of a scene offers.

import { toast } from "../dom.js";
import { choose } from "../question.js";
import { nameOf, post, state } from "../server.js";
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
  const news = latest ? `Meanwhile: ${latest.seat === null ? "" : `${nameOf(latest.seat)} `}${latest.text.replace(/\.$/, "")}.` : "The game has changed.";
  return choose(`${news} Is your move still to be made?`, [{ label: "Yes, make it" }]);
}

/** Resolves to whether the deed was done. */
export async function take(offer) {
  const { deed, asks, panel } = offer;
  const [{ revision }, latest] = [state.game, latestMove()];
  if (panel) return void document.dispatchEvent(new CustomEvent("open-panel", { detail: panel }));
  if (isAftershock(offer) || (offer.confirm && !confirm(offer.confirm))) return false;
  const answers = await answersTo(state.scene, asks);
  if (!answers || !(await isStillMeant(offer, revision, latest))) return false;
  const command = deed.fields ? { ...deed, fields: { ...deed.fields, ...answers } } : { ...deed, ...answers };
  const isDone = await post("command", { revision: state.game.revision, command });
  if (isDone && usesPicks(offer)) pick([]);
  return isDone;
}
