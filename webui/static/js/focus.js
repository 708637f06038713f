// Keeping the keyboard's place when what it was on is redrawn, hidden or disabled.

/** For the page and for each dialog, latest last: what had the focus, and then its ancestors. */
const trails = new Map();
let checking = false;

const isUsable = (element) => element.isConnected && element.getClientRects().length > 0 && !element.matches(":disabled, [inert], [inert] *");

const layerInUse = () => [...trails.keys()].findLast((layer) => layer.open) ?? document.body;

/** Puts the keyboard on a part of the page, without making that part a stop for Tab. */
export function focusPart(part) {
  if (!part.hasAttribute("tabindex")) {
    part.tabIndex = -1;
    part.addEventListener("blur", () => part.removeAttribute("tabindex"), { once: true });
  }
  part.focus({ preventScroll: true });
}

/** Never onto a different button, which a second Enter would press unseen. */
function recover() {
  checking = false;
  const [held, ...ancestors] = trails.get(layerInUse()) ?? [];
  const active = document.activeElement;
  if (!held || isUsable(held) || (active !== document.body && isUsable(active))) return;
  const around = ancestors.filter(isUsable);
  const { key } = held.dataset;
  const twin = key && !held.isConnected && around[0]?.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin && isUsable(twin)) twin.focus({ preventScroll: true });
  else focusPart(around.find((part) => part.matches("li, section, form")) ?? document.querySelector("main"));
}

document.addEventListener("focusin", ({ target }) => {
  const trail = [];
  for (let element = target; element; element = element.parentElement) trail.push(element);
  const layer = target.closest("dialog") ?? document.body;
  trails.delete(layer);
  trails.set(layer, trail);
});

new MutationObserver(() => {
  if (trails.size && !checking) requestAnimationFrame(recover);
  checking = trails.size > 0;
}).observe(document.body, { subtree: true, childList: true, attributeFilter: ["class", "disabled", "hidden", "inert", "open", "data-part", "data-view"] });
