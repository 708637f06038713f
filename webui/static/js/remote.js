// Running the evening: what the host's remote can do.

import "./setup/decks.js";
import "./setup/editions.js";
import "./setup/index.js";
import "./setup/themes.js";
import "./setup/tile-set.js";
import "./undo.js";
