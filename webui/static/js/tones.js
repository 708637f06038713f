// Short sounds, made on the spot. Only a page that speaks makes them.

import { speaking } from "./speech.js";

let audio;

/** Plays a pitch, in hertz, for each step of so many seconds. */
export function sound(type, pitches, step) {
  if (!speaking()) return;
  audio ??= new AudioContext();
  audio.resume();
  const [now, end] = [audio.currentTime, audio.currentTime + pitches.length * step];
  const tone = new OscillatorNode(audio, { type });
  const volume = new GainNode(audio, { gain: 0.25 });
  for (const [place, pitch] of pitches.entries()) tone.frequency.setValueAtTime(pitch, now + place * step);
  volume.gain.setTargetAtTime(0, end, 0.03);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(end + 0.15);
}
