// The Decks screen, for the shared screen only. After any change, `decks-changed` fires on `document`.

import { toast } from "../dom.js";

const notYet = () => toast("The page cannot teach decks yet: use “tableside deck teach”.");

export const openDeck = notYet;
export const teachUnknown = notYet;
