// Asking a player for cards, a choice, numbers or words. Each answer is null if they close it.

import { byId, dialogWith, el, named, refill, setText } from "../dom.js";
import { drawCard, PACKS } from "./cards.js";

let settle = () => {};
let answerNow = null;

const { dialog } = dialogWith("house-ask", () => void (answerNow && answer(answerNow())));

function answer(value) {
  const resolve = settle;
  settle = () => {};
  dialog.close();
  resolve(value);
}

// The event comes late, when the next question may be up already.
dialog.addEventListener("close", () => dialog.open || settle(null));

function put(title, children, onSubmit = null) {
  settle(null);
  answerNow = onSubmit;
  setText(byId("house-ask-title"), title);
  refill(byId("house-answers"), children);
  dialog.showModal();
  return new Promise((resolve) => (settle = resolve));
}

/** The second click of a double click must not answer the question that has just come up. */
const answering = (value) => (event) => event.detail > 1 || answer(value);

function packOf(pack, among, tapOf) {
  const rows = PACKS[pack].map((row) => row.filter((card) => !among.length || among.includes(card)));
  return el("div", { class: "pack" }, rows.map((row) => row.length > 0 && el("div", {}, row.map((card) => drawCard(card, { onclick: tapOf(card) })))));
}

/** `likely` cards are offered first, and `extras` are shown above them all. */
export function askCard(pack, { title, among = [] }, likely = [], extras = null) {
  const guesses = likely.length > 0 && el("div", { class: "heap-cards picked" }, "It may be", likely.map((card) => drawCard(card, { onclick: answering(card) })));
  return put(title, [extras, guesses, packOf(pack, among, answering)]);
}

export function askCards(pack, { title, among = [], fewest = 1, most = 13, chosen = [] }) {
  const picked = [...chosen];
  const row = el("div", { class: "heap-cards picked", role: "group", "aria-label": "Picked so far" });
  const done = el("button", { class: "primary" }, "Done");
  function show() {
    const unpick = (place) => () => {
      picked.splice(place, 1);
      show();
    };
    refill(row, picked.map((card, place) => drawCard(card, { onclick: unpick(place), key: place })), !picked.length && el("span", { class: "quiet" }, "Tap the cards."));
    done.disabled = picked.length < fewest;
  }
  const pick = (card) => () => {
    if (picked.length < most) picked.push(card);
    if (picked.length === most && fewest === most) answer(picked);
    else show();
  };
  show();
  return put(title, [row, packOf(pack, among, pick), done], () => picked);
}

/** The attributes that give a button a player's colour, or an Uno colour. */
export const tinted = ({ seat, colour }) => ({ ...(seat !== null && { "data-seat": seat }), ...(colour && { "data-colour": colour }) });

function askChoice(_, { title, options }) {
  // Wrapped, since null may be a choice.
  const button = (option) => el("button", { type: "button", class: "large", ...tinted(option), onclick: answering([option.value]) }, named(option.label));
  return put(title, el("div", { class: "buttons" }, options.map(button)));
}

function askCounts(_, { title, counts }) {
  const inputs = counts.map(([, value]) => el("input", { type: "number", min: 0, value, required: "" }));
  const rows = counts.map(([label], place) => el("label", { class: "field" }, named(label), inputs[place]));
  return put(title, [rows, el("button", { class: "primary" }, "Done")], () => inputs.map((input) => input.valueAsNumber));
}

function askText(_, { title, longest }) {
  const input = el("input", { maxlength: longest, required: "", autofocus: "", autocomplete: "off", "aria-label": title });
  return put(title, [input, el("button", { class: "primary" }, "Done")], () => input.value);
}

const ASKERS = { AskCard: askCard, AskCards: askCards, AskChoice: askChoice, AskCounts: askCounts, AskText: askText };

/** Resolves to an offer's answers by field, or to null. */
export async function answersTo(pack, asks) {
  const answers = {};
  for (const ask of asks) {
    const value = await ASKERS[ask.ask](pack, ask);
    if (value === null) return null;
    answers[ask.field] = ask.ask === "AskChoice" ? value[0] : value;
  }
  return answers;
}
