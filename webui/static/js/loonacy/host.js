// The games of a Loonacy deck, for the shared screen.

import "./index.js";
import "./setup.js";
