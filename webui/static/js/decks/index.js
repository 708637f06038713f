// The Decks screen, for the shared screen only. After any change, `decks-changed` fires on
// `document`, with the deck's `key` in its `detail`.

import { loadedAt, route } from "../addresses.js";
import { openCheck } from "../check/index.js";
import { byId } from "../dom.js";
import { onChange, once } from "../server.js";
import { ask, told } from "./api.js";
import { openGallery } from "./gallery.js";
import { openList } from "./list.js";
import { openMatch } from "./match.js";
import { teachUnknownIn } from "./unknown.js";

export { openMatch };

/** Shows a deck's gallery, at its "pictures" or its "people"; with no key, the list of decks. */
export const openDeck = (key, tab) => (key ? openGallery(key, tab) : openList());

/** Offers to teach what is unknown in the camera's picture, or in the game's last photo. */
export async function teachUnknown(key) {
  const taken = told(await ask("stills/camera", { when: "now" }));
  if (taken) await teachUnknownIn(key, taken.still);
}

for (const id of ["open-decks", "all-decks"]) byId(id).addEventListener("click", once(openList));

route("decks", (view, key) => {
  if (view === "check") return openCheck();
  if (view === "match") return openMatch(key);
  return openDeck(key, view === "people" ? view : "pictures");
});

// A page that was closed on this screen comes back to it, since the camera is still paused.
onChange("camera", async (_, before) => !before && !loadedAt && (await ask("pause")).paused && openList());
