// Narrows the table to one scene. The choice is this browser's, and what waits on the person always shows.
import { all, always, hear, on, tell } from "./dom.js";

const page = document.body.dataset;
const CHOICE = `scene:${page.campaign}${"screen" in page ? ":screen" : ""}`;

function narrow() {
  const buttons = all("[data-only]");
  const chosen = buttons.find((each) => each.dataset.only === localStorage[CHOICE]) ?? buttons[0];
  const { only, cast } = chosen?.dataset ?? {};
  const waiting = all("#waiting li:not([hidden]) a").map((sign) => sign.hash.slice(1));
  for (const each of buttons) each.ariaPressed = each === chosen;
  for (const card of all("[data-shelf] > .card")) {
    // With no scene of its own, a card goes with its character, and one about several is in every scene.
    const { scene, about } = card.dataset;
    const belongs = scene ? scene === only : !about || cast?.includes(about);
    card.hidden = Boolean(only) && !belongs && !waiting.includes(card.id);
  }
  for (const tile of all("[data-shelf=party] > li")) {
    tile.hidden = Boolean(only) && !cast.includes(tile.id.replace("character-", "")) && !tile.querySelector(".own");
  }
  for (const link of all("#earlier")) link.search = only ? `scene=${only}` : "";
}

always(narrow);

const tab = document.querySelector("[data-only][aria-pressed=true]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - 40;

function choose(scene) {
  localStorage[CHOICE] = scene;
  tell("painted");
}

on("click", "[data-only]", (button) => choose(button.dataset.only));

// Their own result must not vanish because it was in another scene.
hear("done", ({ answer }) => document.getElementById(`check-${answer.check}`)?.hidden && choose(""));
