// The header's menu, which holds all that is not the next step.

import { byId } from "./dom.js";

const [opener, menu] = [byId("open-menu"), byId("menu")];

function setOpen(isOpen) {
  if (!isOpen && menu.contains(document.activeElement)) opener.focus();
  menu.hidden = !isOpen;
  opener.setAttribute("aria-expanded", isOpen);
}

opener.addEventListener("click", (event) => event.detail > 1 || setOpen(menu.hidden));

// Before the item's own listener, so that a dialog which it opens hands the keyboard back to the opener.
document.addEventListener("click", ({ target }) => target === opener || target === menu || setOpen(false), { capture: true });
document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
document.addEventListener("focusin", ({ target }) => target.closest(".top nav, main[tabindex], section[tabindex]") || setOpen(false));
