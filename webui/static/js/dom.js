// Small helpers for the page. Text only ever goes in as text, never as HTML.

export const byId = (id) => document.getElementById(id);

/** An element. `on…` properties are listeners. Properties that are null and children that are falsy are left out. */
export function el(tag, properties = {}, ...children) {
  return fill(document.createElement(tag), properties, children);
}

function fill(element, properties, children) {
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

/** Replaces the children, keeping the keyboard on the one with the same `data-key`. */
export function refill(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
  focusKey(parent, key);
}

const focusKey = (parent, key) => key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });

/** Setting the same text again would make a screen reader repeat it. */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** Calls `submit(event)`, unless the last call is still under way: a double click is one request. */
export function onSubmit(form, submit) {
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      await submit(event);
    } finally {
      busy = false;
    }
  });
}

// A browser cannot point at an empty field that is folded away, and would say nothing.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), { capture: true });

/** Wires up a dialog. It closes when `submit(fields, event)` resolves to something true. */
export function dialogWith(id, submit) {
  const dialog = byId(id);
  const form = dialog.querySelector("form");
  const closeIf = async (outcome) => (await outcome) && dialog.close();
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  onSubmit(form, (event) => closeIf(submit(form.elements, event)));
  return { dialog, fields: form.elements, closeIf };
}

const TOAST_MS = 7000;

const topLayer = () => document.activeElement.closest("dialog[open]") ?? document.querySelector("dialog[open]") ?? document.body;

/** Tells a screen reader. An open dialog silences the rest of the page, so each has its own voice. */
export function tell(text) {
  const line = el("p", {}, text);
  topLayer().querySelector(":scope > .unseen[aria-live]").replaceChildren(line);
  // Left there, it would be read out as news by whoever goes through the page later.
  setTimeout(() => line.remove(), TOAST_MS);
}

let toastTimer;

export function toast(message) {
  const box = byId("toast");
  box.textContent = message;
  tell(message);
  // Only what is inside an open dialog shows above it. A popover would too, but iOS 16 has none.
  topLayer().append(box);
  box.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (box.hidden = true), TOAST_MS);
}

// A toast outlasts the dialog that it was shown in.
document.addEventListener("close", () => topLayer().append(byId("toast")), { capture: true });

export function svg(tag, properties = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), properties, children);
}

/** A name, kept apart so that its script's direction does not reorder the words around it. */
export const named = (name) => el("bdi", {}, name);

export const listed = (words) => new Intl.ListFormat("en-GB").format(words);

export const clock = (time) => new Date(time).toLocaleTimeString([], { timeStyle: "short" });

/** A function that refills `parent` only when given new data: a rebuilt button loses a tap. */
export function refiller(parent, build) {
  let shown;
  return (...data) => {
    const json = JSON.stringify(data);
    if (json !== shown) refill(parent, build(...data));
    shown = json;
  };
}

/** Like `refiller`, for a long list: of the `items`, only those that are new or changed are built and laid out. */
export function listRefiller(parent, build) {
  let shown = new Map();
  return (items, ...shared) => {
    const [context, focused] = [JSON.stringify(shared), parent.contains(document.activeElement) && document.activeElement];
    const keys = items.map((item) => JSON.stringify(item) + context);
    shown = new Map(keys.map((key, place) => [key, shown.get(key) ?? build(items[place])]));
    const wanted = new Set(shown.values());
    for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
    for (const [place, child] of [...wanted].entries()) if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
    if (focused && focused !== document.activeElement) focusKey(parent, focused.dataset.key);
  };
}
