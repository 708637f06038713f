// What every card game has, on the shared screen.

import "./index.js";
import "./ending.js";
