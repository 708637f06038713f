// Loony Lingo, for the shared screen.

import "./announce.js";
import "./index.js";
import "./settings.js";
import "./setup.js";
