// The games of a Loonacy deck, for the shared screen.

import "./index.js";
import "./ending.js";
import "./setup.js";
import "./sound.js";
