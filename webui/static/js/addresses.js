// Every screen of the host's has an address, such as #decks/people/KEY, so that Back and reload work.

const openers = new Map();
const guards = new Map();
let current = null;
let opening = Promise.resolve();
let isFollowing = false; // A screen that comes up meanwhile is no new step.

const hashOf = (parts) => `#${parts.map(encodeURIComponent).join("/")}`;

/** The address that the page was loaded at. */
export const loadedAt = location.hash;

/** `open(...rest)` shows the screen whose address begins with `name`, or does nothing if it cannot. */
export const route = (name, open) => openers.set(name, open);

/** `mayLeave()` is asked before Back or Forward leaves this screen for another. */
export const guard = (screen, mayLeave) => guards.set(screen, mayLeave);

/** Puts a screen's address in the address bar, as a step that Back returns from. */
export function note(parts) {
  const isStep = current !== null && !isFollowing;
  current = hashOf(parts);
  if (current !== location.hash) history[isStep ? "pushState" : "replaceState"](null, "", `/${current}`);
}

/** Shows the screen at an address. If there is none, the one on show keeps the address bar. */
export function follow(hash) {
  // One at a time, or a slow screen would come up over the one asked for after it.
  opening = opening.then(() => open(hash)).catch(reportError);
}

async function open(hash) {
  isFollowing = true;
  try {
    const [name, ...rest] = hash.slice(1).split("/");
    await openers.get(name)?.(...rest.map((part) => new URLSearchParams(`part=${part}`).get("part")));
  } finally {
    isFollowing = false;
    if (current !== location.hash) history.replaceState(null, "", `/${current}`);
  }
}

addEventListener("popstate", () => {
  if (current === null) return;
  const { screen } = document.body.dataset;
  const isLeaving = !location.hash.startsWith(`#${screen}`);
  if (isLeaving && guards.get(screen)?.() === false) return history.pushState(null, "", `/${current}`);
  for (const dialog of document.querySelectorAll("dialog[open]:not(#dispute)")) dialog.close();
  follow(location.hash);
});
