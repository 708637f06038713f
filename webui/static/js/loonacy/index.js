// The games of a Loonacy deck, for every page.

import "./classic.js";
import "./peace.js";
import "./go-fish.js";
import "./rummy.js";
import "./solitaire.js";
