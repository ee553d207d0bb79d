// Puts the HTML that the server sends in its place on the table page.
import { all, always, hear, morph, tell } from "./dom.js";

const title = document.title;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let drawn = [];
let present = [];

function place(id, [shelfName, html]) {
  const shelf = document.querySelector(`[data-shelf=${shelfName}]`);
  if (!shelf) return;
  const old = document.getElementById(id);
  const [said, order] = [old?.querySelector("[data-say]")?.dataset.say, old?.dataset.order];
  const hadTurn = old?.querySelector("[data-yours]");
  if (old) morph(old, html);
  else shelf.insertAdjacentHTML("beforeend", html);

  const region = document.getElementById(id);
  if (region.dataset.order !== order || region.parentElement !== shelf) {
    shelf.insertBefore(region, [...shelf.children].find((each) => each.dataset.order > region.dataset.order) ?? null);
  }
  if (!old && region.querySelector("[data-primary], .rings")) summon(region);
  const turn = region.querySelector("[data-yours]");
  if (turn && !hadTurn) summon(region, turn);
  const says = region.querySelector("[data-say]")?.dataset.say;
  if (says && says !== said) document.getElementById("announcer").textContent = says;
}

// It needs them, and they may be reading further down. Someone in the middle of a choice is left alone.
function summon(region, part = region) {
  if (document.querySelector("dialog[open], .card.mine :checked") || !region.matches(".open, .asked")) return;
  if (document.querySelector(".card.mine") && !region.matches(".mine")) return;
  part.scrollIntoView({ block: "nearest" });
}

function lead(card) {
  (card?.querySelector("[data-primary]") ?? card)?.focus({ preventScroll: true });
}

hear("html", (regions) => {
  const focused = document.activeElement;
  const held = focused.closest("[data-shelf] > *");
  for (const [id, region] of Object.entries(regions)) {
    if (region) place(id, region);
    else document.getElementById(id)?.remove();
  }
  // Moving a card takes the focus from it, and so does removing the button that was pressed.
  if (focused.isConnected) focused.focus({ preventScroll: true });
  if (held && document.activeElement === document.body) lead(document.getElementById(held.id));
  drawn.splice(0).forEach(tumble);
  tell("painted");
});

// After a reconnection: what is not listed has gone meanwhile.
hear("regions", ({ ids }) => {
  for (const region of all("[data-shelf] > *")) if (!ids.includes(region.id)) region.remove();
  tell("painted");
});

hear("done", ({ answer, closes }) => {
  const card = document.getElementById(`check-${answer.check}`);
  if (!card || (document.querySelector("dialog[open]") && !closes)) return;
  requestAnimationFrame(() => {
    lead(card);
    card.scrollIntoView({ block: "nearest" });
  });
});

hear("events", (events) => {
  drawn = events.map((event) => JSON.parse(event.body ?? "{}")).filter((body) => "by_hand" in body);
});

function tumble({ check, dice }) {
  if (calm.matches) return;
  dice.forEach(({ id }, index) => {
    for (const die of all(`#check-${check} [data-die="${id}"]`)) {
      const thrown = { transform: `translate(-18px, -22px) rotate(${index % 2 ? 200 : -200}deg) scale(0.6)`, opacity: 0 };
      die.animate([thrown, {}], { duration: 320, delay: index * 25, easing: "ease-out", fill: "backwards" });
    }
  });
}

function showPresence() {
  for (const seat of all("[data-seat]")) {
    const here = present.includes(seat.dataset.seat);
    seat.classList.toggle("here", here);
    seat.querySelector(".whereabouts").textContent = here ? "here" : "away";
  }
}

hear("presence", ({ seats }) => {
  present = seats;
  showPresence();
});

// What is already the first card needs no signpost.
function showSignposts() {
  const first = `#${document.querySelector(".cards > :not([hidden])")?.id}`;
  const needed = all("#waiting li:not([hidden]) > *").some((sign) => sign.hash !== first);
  document.querySelector(".signposts")?.classList.toggle("needed", needed);
}

always(() => {
  showPresence();
  showSignposts();
  const waiting = all("#waiting li:not([hidden])").length;
  document.title = waiting ? `(${waiting}) ${title}` : title;
});
