// What is said of each new move, and the buzzer for a foul.

import { byId, setText } from "../dom.js";
import { onChange, role, state } from "../server.js";
import { say, setSpeaking, speaking } from "../speech.js";
import { sound } from "../tones.js";

const buzz = () => sound("sawtooth", [220, 150], 0.17);

const showSwitch = () => role === "host" && setText(byId("sound"), speaking() ? "Mute" : "Unmute");

byId("sound")?.addEventListener("click", () => {
  setSpeaking(!speaking());
  showSwitch();
});

showSwitch();

const gist = ({ id, seat, text, points, alarm }) => JSON.stringify([id, seat, text, points, alarm]);

let last = {};

onChange(["game", "scene"], (game) => {
  if (!game) return;
  const { history, prompt } = state.scene;
  const [moves, before] = [history.items, last];
  last = { key: game.key, gists: new Set(moves.map(gist)), ids: new Set(moves.map(({ id }) => id)), oldest: moves.at(-1)?.id ?? 0 };
  // Undo brings an old move back to the foot of the list.
  const news = game.key === before.key ? moves.filter((move) => move.id >= Math.max(0, before.oldest) && !before.gists.has(gist(move))) : [];
  if (!news.length || game.winners) return;
  const foul = news.find(({ alarm }) => alarm);
  if (foul) buzz();
  const isNew = !foul && !before.ids.has(news[0].id);
  const words = [(foul ?? news[0]).spoken, isNew && prompt].filter(Boolean).join(" ");
  if (words) say(words);
});
