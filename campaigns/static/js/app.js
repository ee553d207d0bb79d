// Every page of a campaign starts here.
import "./audit.js";
import "./commands.js";
import "./panels.js";
import "./picks.js";
import "./regions.js";
import "./widgets.js";
import { connect } from "./socket.js";

connect();
