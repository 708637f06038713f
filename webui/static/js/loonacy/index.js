// The games of a Loonacy deck, for every page.

import "./peace.js";
// After the games, since it listens to those that are registered.
import "./history.js";
