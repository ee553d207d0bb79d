// Every page of a campaign starts here.
import "./audit.js";
import "./commands.js";
import "./panels.js";
import "./picks.js";
import "./widgets.js";
import "./scenes.js";
import "./regions.js";
import "./upgrade.js";
import { connect } from "./socket.js";

connect();
