// Plays, steps and scrubs through a check. The server draws each step, and the address always names the one shown.
import { always, morph, on, tell, toast } from "./dom.js";
import { fetchPage } from "./panels.js";

const STEP_MS = 1400;
const [replay, scrub, play] = ["replay", "scrub", "play"].map((id) => document.getElementById(id));
const shown = () => Number(replay.dataset.at);
const last = () => Number(scrub.max);

// Until a step is chosen, the page follows the check as it goes on.
let wanted = null;
let loading = false;
let timer = null;

function go(step) {
  wanted = Math.min(Math.max(step, 1), last());
  catchUp();
}

// One request at a time: a scrub skips the steps that it has already passed.
async function catchUp() {
  if (loading) return;
  scrub.value = wanted ?? shown();
  if (wanted === null || wanted === shown()) return;
  loading = true;
  try {
    const address = `?at=${wanted}`;
    morph(replay, (await fetchPage(address)).getElementById("replay").outerHTML);
    history.replaceState(null, "", address);
  } catch (error) {
    toast(error.message);
    wanted = shown();
    pause();
  }
  loading = false;
  tell("painted");
}

function pause() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function advance() {
  if (!loading) go(shown() + 1);
  if (wanted === last()) pause();
}

function choose(step) {
  pause();
  go(step);
}

on("click", "#play", () => {
  if (timer) return pause();
  timer = setInterval(advance, STEP_MS);
  play.textContent = "Pause";
  if (shown() === last()) go(1);
  else advance();
});

on("click", "[data-move]", (button) => choose((wanted ?? shown()) + Number(button.dataset.move)));
on("input", "#scrub", () => choose(scrub.valueAsNumber));
on("click", "[data-step]", (link, event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  choose(Number(link.dataset.step));
  replay.querySelector(".transport").scrollIntoView({ block: "nearest" });
});

always(catchUp);
