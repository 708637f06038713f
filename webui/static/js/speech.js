// Saying things aloud, since the screen may face away.

import { tell, toast } from "./dom.js";
import { role } from "./server.js";

export const speaking = () => role === "host" && localStorage.getItem("speak") !== "no";

export const setSpeaking = (on) => localStorage.setItem("speak", on ? "yes" : "no");

/** A page that does not speak leaves it to a screen reader. */
export function say(text) {
  if (!speaking() || !window.speechSynthesis) return tell(text);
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

// Browsers load their voices only once asked.
window.speechSynthesis?.getVoices();
