// The parts of a scene, as elements. A `scope` keeps the keys of like buttons apart.

import { el, named } from "../dom.js";
import { evidenceUrl } from "../exhibit.js";
import { drawGroup } from "../pieces/cards.js";
import { tiled } from "../pieces/tiles.js";
import { nameOf, once, state } from "../server.js";
import { correct, originOf } from "./correcting.js";
import { take } from "./offers.js";
import { fitting, isPicked, picked, toggle } from "./picking.js";

const WEIGHTS = { huge: "primary huge", plain: "", key: "tile" };

/** A deed that is done tells the elements around its button, with a "done" event. */
export function offerButton(offer, scope = "") {
  const { label, name, tip, weight, seat, colour, pressed, enabled, repeats } = offer;
  const press = async () => (await take(offer)) && button.dispatchEvent(new Event("done", { bubbles: true }));
  const looks = { class: WEIGHTS[weight] ?? weight, "data-seat": seat, "data-colour": colour, title: tip || null, disabled: enabled ? null : "" };
  const properties = { type: "button", "data-key": `${scope} ${offer.key || name || label}`, "aria-label": name || null, "aria-pressed": pressed, onclick: repeats ? press : once(press) };
  const button = el("button", { ...looks, ...properties }, named(label));
  return button;
}

export const buttons = (offers, scope) => offers.length > 0 && el("div", { class: "buttons" }, offers.map((offer) => offerButton(offer, scope)));

export const who = (seat) => seat !== null && [el("strong", { class: "who", "data-seat": seat }, named(nameOf(seat))), " "];

export const photo = (number) => number !== null && el("img", { class: "evidence", loading: "lazy", src: evidenceUrl(number), alt: "What the camera saw" });

export function group(one, scope) {
  const { label, number, taps, offers } = one;
  const slots = fitting(one.slots);
  const isTarget = state.scene.picks_one && slots.length > 0 && picked()[0].number !== number;

  function tapOf(card, place) {
    const key = `${scope} ${place}`;
    const offer = isTarget ? slots[0] : taps[place];
    if (offer) return { key, onclick: once(() => take(offer)) };
    if (number !== null) return { key, picked: isPicked(number, place), onclick: () => toggle(number, place, card) };
    const onclick = ({ target, currentTarget }) => correct(card, originOf(one, place), Number(currentTarget.lastChild.contains(target)));
    return originOf(one, place) ? { key, onclick } : {};
  }

  const slot = (offer) => el("button", { class: "playing-card vacant slot", "aria-label": offer.label, title: offer.label, "data-key": `${scope} slot`, onclick: once(() => take(offer)) }, "+");
  const back = isTarget && one.face_down ? slots[0] : one.back;
  const onBack = back && { name: `${label}: ${back.label}`, "data-key": `${scope} back`, onclick: once(() => take(back)) };
  const heap = drawGroup(one, state.scene.faces, { tapOf, back: onBack ?? undefined, slots: state.scene.picks_one && !isTarget ? [] : slots.map(slot) });
  heap.append(buttons(offers, scope) || "");
  return heap;
}

export function row(one, scope) {
  const { text, seat, word, cards, note, remarks, tone, offers } = one;
  return el(
    "div",
    { class: "row", "data-tone": tone },
    cards && group(cards, scope),
    photo(one.photo),
    (text || seat !== null) && el("p", {}, who(seat), text),
    word && tiled(word),
    note && el("span", { class: "quiet" }, note),
    offers.map((offer) => offerButton(offer, scope)),
    remarks.map((remark) => el("small", {}, remark)),
  );
}

export const rows = (all, scope) => all.map((one, place) => row(one, `${scope} ${place}`));

/** What a panel says above its buttons. */
export const news = (panel) => [
  panel.lines.map((line) => el("p", {}, line)),
  panel.groups.length > 0 && el("div", { class: "shown" }, panel.groups.map(group)),
  rows(panel.rows, "row"),
];

export const footer = (panel) => [rows(panel.footer, "footer"), panel.small_print.length > 0 && el("ul", { class: "small-print" }, panel.small_print.map((line) => el("li", {}, line)))];

export const contents = (panel) => [news(panel), buttons(panel.offers, panel.title), footer(panel)];
