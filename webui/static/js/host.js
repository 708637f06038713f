// What only the shared screen has. It has all that the remote has, too.

import "./camera.js";
import "./check/index.js";
import "./corners.js";
import "./decks/index.js";
import "./evening/records.js";
import "./invite.js";
import "./past.js";
import "./photos.js";
import "./remote.js";
import "./setup/edition-editor.js";
import "./setup/word-lists.js";
import "./sources.js";
import "./training/index.js";
