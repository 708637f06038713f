// Asking a player for cards, a choice, numbers or words. Each answer is undefined if they close it.

import { byId, dialogWith, el, named, refill, setText } from "../dom.js";
import { drawCard } from "../pieces/cards.js";
import { rowsOf } from "../pieces/indexed.js";
import { pictureChooser } from "../pieces/picture-chooser.js";
import { picked } from "./picking.js";

let settle = () => {};
let answerNow = null;
let refusal = null; // why the last answers were not taken

const { dialog } = dialogWith("ask", () => void (answerNow && answer(answerNow())));

export function answer(value) {
  const resolve = settle;
  settle = () => {};
  dialog.close();
  resolve(value);
}

// The event comes late, when the next question may be up already.
dialog.addEventListener("close", () => dialog.open || settle());

function put(title, children, { onSubmit = null, wide = false } = {}) {
  settle();
  answerNow = onSubmit;
  setText(byId("ask-title"), title);
  refill(byId("answers"), refusal && el("p", { class: "foul", role: "alert" }, refusal), children);
  dialog.classList.toggle("wide", wide);
  dialog.showModal();
  dialog.firstElementChild.scrollTo(0, 0);
  return new Promise((resolve) => (settle = resolve));
}

const doneButton = () => el("button", { class: "primary" }, "Done");

/** The second click of a double click must not answer the question that has just come up. */
const answering = (value) => (event) => event.detail > 1 || answer(value);

const guesses = ({ faces }, cards, tapOf) => cards.length > 0 && el("div", { class: "heap-cards picked" }, "It may be", cards.map((card) => drawCard(card, { faces, onclick: tapOf(card) })));

/** Every card of a `pack`, or every picture of a deck's `faces`. */
function chooser({ pack, ranks, faces }, ask, tapOf) {
  if (!pack) return pictureChooser(faces, ask, (card) => tapOf(card)({}));
  const { among = [] } = ask;
  const draw = (card) => drawCard(card, { onclick: tapOf(card) });
  const rows = rowsOf(pack, ranks).map((row) => row.filter((card) => !among.length || among.includes(card)));
  return el("div", { class: "pack" }, rows.map((row) => row.length > 0 && el("div", {}, row.map(draw))));
}

/** `extras` are more controls. */
export const askCard = (deck, ask, extras = null) => put(ask.title, [extras, guesses(deck, ask.likely ?? [], answering), chooser(deck, ask, answering)], { wide: true });

export function askCards(deck, ask) {
  const { title, fewest = 1, most = 13, chosen = [], likely = [] } = ask;
  const cards = [...chosen];
  const [row, done] = [el("div", { class: "heap-cards picked", role: "group", "aria-label": "Picked so far" }), doneButton()];
  const unpicked = el("div");
  function show() {
    const unpick = (place) => () => {
      cards.splice(place, 1);
      show();
    };
    refill(row, cards.map((card, place) => drawCard(card, { faces: deck.faces, onclick: unpick(place), key: place })), !cards.length && el("span", { class: "quiet" }, "Tap the cards."));
    refill(unpicked, guesses(deck, likely.filter((card) => !cards.includes(card)), pick));
    done.disabled = cards.length < fewest;
  }
  const pick = (card) => () => {
    if (cards.length < most) cards.push(card);
    if (cards.length === most && fewest === most) answer(cards);
    else show();
    // The pictures of that card are now offered first.
    if (!deck.pack) dialog.firstElementChild.scrollTo(0, 0);
  };
  show();
  return put(title, [most > 1 && el("div", { class: "heading" }, row, done), unpicked, chooser(deck, ask, pick)], { onSubmit: () => cards, wide: true });
}

const askPicture = ({ faces }, ask) => put(ask.title, pictureChooser(faces, { ...ask, card: [null] }, ([id]) => answer(id)), { wide: true });

function askChoice(_, { title, options }) {
  const button = ({ label, value, seat, colour, chosen }) =>
    el("button", { type: "button", class: "large", "data-seat": seat, "data-colour": colour, "aria-pressed": chosen || null, onclick: answering(value) }, named(label));
  return put(title, el("div", { class: "buttons" }, options.map(button)));
}

function askSome(_, { title, options }) {
  const boxes = options.map(({ chosen }) => el("input", { type: "checkbox", checked: chosen ? "" : null }));
  const rows = options.map(({ label }, place) => el("label", { class: "check" }, boxes[place], named(label)));
  return put(title, [rows, doneButton()], { onSubmit: () => options.filter((_, place) => boxes[place].checked).map(({ value }) => value) });
}

function askNumber(_, { title, value, most }) {
  const input = el("input", { type: "number", min: 0, max: most, value, required: "", autofocus: "", "aria-label": title });
  return put(title, [input, doneButton()], { onSubmit: () => input.valueAsNumber });
}

function askCounts(_, { title, counts }) {
  const inputs = counts.map(([, value]) => el("input", { type: "number", min: 0, value, required: "" }));
  const rows = counts.map(([label], place) => el("label", { class: "field" }, named(label), inputs[place]));
  return put(title, [rows, doneButton()], { onSubmit: () => inputs.map((input) => input.valueAsNumber) });
}

function askText(_, { title, longest, value, advice }) {
  const input = el("input", { maxlength: longest, value, required: value ? null : "", autofocus: "", autocomplete: "off", spellcheck: false, "aria-label": title });
  return put(title, [advice && el("p", {}, advice), input, doneButton()], { onSubmit: () => input.value });
}

const askPicked = () => picked().map(({ number, place }) => [number, place]);

const ASKERS = { askCard, askCards, askPicture, askPicked, askChoice, askSome, askNumber, askCounts, askText };

/** The question again, with an earlier answer filled in. */
const withAnswer = (ask, given) => ({
  ...ask,
  value: given,
  counts: ask.counts?.map(([label], place) => [label, given[place]]),
  options: ask.options?.map((option) => ({ ...option, chosen: option.value === given || given.includes?.(option.value) })),
});

/** Resolves to an offer's answers by field, or to null. `refused` has the last `answers`, and `why` they were not taken. */
export async function answersTo(deck, asks, refused = null) {
  const answers = {};
  for (const ask of asks) {
    refusal = refused?.why;
    const asked = ASKERS[ask.ask.replace("Ask", "ask")](deck, refused ? withAnswer(ask, refused.answers[ask.field] ?? []) : ask);
    refusal = null;
    answers[ask.field] = await asked;
    if (answers[ask.field] === undefined) return null;
  }
  return answers;
}
