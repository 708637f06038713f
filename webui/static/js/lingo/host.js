// Loony Lingo, for the shared screen.

import "./index.js";
import "./settings.js";
import "./setup.js";
