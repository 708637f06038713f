import "./board.js";
import "./camera.js";
import "./corners.js";
import "./history.js";
import "./now.js";
import "./photos.js";
import "./settings.js";
import "./setup.js";
import "./speech.js";
import { poll } from "./server.js";

// The token is in a cookie by now, and need not be on show to the room.
history.replaceState(null, "", "/");
poll();
