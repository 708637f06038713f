// What Tableside asks before it does something that may be a mistake.

import { byId, dialogWith, el, refill, setText } from "./dom.js";

const { dialog } = dialogWith("question", () => true);

/** Resolves to the answer that the players chose, or to null if they chose none. */
export function choose(text, answers) {
  let chosen = null;
  setText(byId("question-text"), text);
  refill(byId("question-answers"), answers.map((answer) => el("button", { onclick: () => (chosen = answer) }, answer.label)));
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(chosen), { once: true }));
}
