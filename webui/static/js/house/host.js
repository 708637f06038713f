// The house games' settings, for the shared screen.

import { byId, el, refill } from "../dom.js";
import { registerGame } from "../games.js";
import { get } from "../server.js";
import { NAMES } from "./index.js";

function settingsOf(name) {
  const settings = {};
  for (const input of byId(`settings-${name}`).querySelectorAll("[data-setting]")) {
    const { setting } = input.dataset;
    if (input.type !== "checkbox") settings[setting] = JSON.parse(input.value || '""');
    else if (!input.hasAttribute("value")) settings[setting] = input.checked;
    else settings[setting] = [...(settings[setting] ?? []), ...(input.checked ? [input.value] : [])];
  }
  return settings;
}

/** The choice appears once an odd deck has been taught. */
async function listOddDecks() {
  const decks = await get("odd-decks");
  for (const select of decks ? document.querySelectorAll("select[data-pack]") : []) {
    const [names, chosen] = [decks[select.dataset.pack], select.value];
    const option = (name) => el("option", { value: JSON.stringify(name) }, name || "An ordinary deck");
    refill(select, ["", ...names].map(option));
    if (names.some((name) => JSON.stringify(name) === chosen)) select.value = chosen;
    select.parentElement.hidden = !names.length;
  }
}

for (const name of NAMES) registerGame(name, { choices: (_, players) => ({ players, ...settingsOf(name) }) });

document.addEventListener("decks-changed", listOddDecks);
listOddDecks();
