// What is said of each new move, and the buzzer for a foul.

import { byId, setText } from "../dom.js";
import { pageOf } from "../games.js";
import { isHost, nameOf } from "../server.js";
import { say, setSpeaking, speaking } from "../speech.js";
import { onAnyCardGame } from "./game.js";

let audio;

function buzz() {
  if (!speaking()) return;
  audio ??= new AudioContext();
  audio.resume();
  const now = audio.currentTime;
  const tone = new OscillatorNode(audio, { type: "sawtooth", frequency: 220 });
  const volume = new GainNode(audio, { gain: 0.25 });
  tone.frequency.setValueAtTime(150, now + 0.15);
  volume.gain.setTargetAtTime(0, now + 0.35, 0.03);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(now + 0.5);
}

const showSwitch = () => isHost && setText(byId("card-sound"), speaking() ? "Mute" : "Sound on");

byId("card-sound")?.addEventListener("click", () => {
  setSpeaking(!speaking());
  showSwitch();
});

const sentence = ({ seat, text, fouls }) => fouls[0]?.text ?? (seat === null ? text : `${nameOf(seat)} ${text}`);

const gist = ({ id, seat, text, fouls }) => JSON.stringify([id, seat, text, fouls]);

let last = {};

onAnyCardGame(({ moves }, { key, name, winners }) => {
  showSwitch();
  const before = last;
  last = { key, gists: new Set(moves.map(gist)), oldest: moves.at(-1)?.id ?? 0 };
  // Undo brings an old move back to the foot of the list.
  const news = key === before.key ? moves.filter((move) => move.id >= before.oldest && !before.gists.has(gist(move))) : [];
  if (!news.length || winners) return;
  const foul = news.find(({ fouls }) => fouls.length);
  if (foul) buzz();
  const words = (pageOf(name).announce ?? sentence)(foul ?? news[0]);
  if (words) say(words);
});
