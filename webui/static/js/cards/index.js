// What every card game has, on every page.

import "./history.js";
import "./sound.js";
