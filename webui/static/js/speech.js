// Saying who scored what, since the screen may face away.

import { toast } from "./dom.js";
import { onChange } from "./server.js";
import { wordsOf } from "./turn.js";

export const speaking = () => localStorage.getItem("speak") !== "no";

export const setSpeaking = (on) => localStorage.setItem("speak", on ? "yes" : "no");

function say(text) {
  if (!speaking() || !window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = "en";
  // Some voices run on their makers' servers. One on this machine keeps the names here.
  const voices = speechSynthesis.getVoices().filter((v) => v.localService && v.lang.startsWith("en"));
  utterance.voice = voices.find((voice) => voice.default) ?? voices[0] ?? null;
  // Browsers keep a page silent until someone has touched it.
  utterance.onerror = ({ error }) => error === "not-allowed" && toast("Tap anywhere once to hear the scores.");
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

function describe(game, turn) {
  const { name, total } = game.players[turn.seat];
  if (!turn.tiles.length) return `${name} passes.`;
  const words = wordsOf(turn).join(" and ").replaceAll("*", " blank ").toLowerCase();
  return `${name} scores ${turn.score} for ${words}, making ${total}.`;
}

const gist = ({ id, seat, score }) => String([id, seat, score]);

onChange("game", (game, before) => {
  if (!game || game.key !== before?.key) return;
  const known = new Set(before.turns.map(gist));
  const news = game.turns.findLast((turn) => !known.has(gist(turn)));
  if (!news) return;
  const next = `${game.players[game.mover].name} to play${game.theme ? `, with the theme ${game.theme}` : ""}.`;
  say(game.turns.length === before.turns.length ? describe(game, news) : `${describe(game, news)} ${next}`);
});

// Browsers load their voices only once asked.
window.speechSynthesis?.getVoices();
