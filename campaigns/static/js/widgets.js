// Small behaviours that any page can ask for with an attribute.
import { all, always, on, tell, toast } from "./dom.js";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

function localTime(time) {
  const date = new Date(time.dateTime);
  time.textContent = (date.toDateString() === new Date().toDateString() ? clock : when).format(date);
}

// Never "100%" or "0%" for what is only nearly so.
function percent(chance) {
  if (chance == null || chance === "") return "";
  const rounded = Math.round(chance * 100);
  if (rounded === 100 && chance < 1) return ">99%";
  return rounded === 0 && chance > 0 ? "<1%" : `${rounded}%`;
}

// Odds are fetched after the page shows, so that working them out never delays a die.
const odds = new WeakMap();

async function showOdds(holder) {
  const url = holder.dataset.odds;
  if (odds.get(holder)?.url !== url) {
    odds.set(holder, { url, answer: fetch(url).then((response) => response.json()).catch(() => ({})) });
  }
  const answer = await odds.get(holder).answer;
  if (holder.dataset.odds !== url) return;
  for (const place of all("[data-chance]", holder)) {
    const chance = place.dataset.chance.split(".").reduce((value, name) => value?.[name], answer);
    place.textContent = percent(chance);
  }
}

// [data-for="a b"] shows only while its row's key is one of those.
function showRelevant(row) {
  const kind = row.querySelector("[data-key]").value;
  for (const part of all("[data-for]", row)) part.hidden = !part.dataset.for.split(" ").includes(kind);
}

// No event marks a deadline, so the page keeps the time. The server has the last word.
const DAY_MS = 86_400_000;
let alarm;

function showDeadlines() {
  let wait = DAY_MS;
  for (const part of all("[data-until], [data-after]")) {
    const left = new Date(part.dataset.until ?? part.dataset.after) - Date.now();
    part.hidden = "until" in part.dataset ? left <= 0 : left > 0;
    if (left > 0) wait = Math.min(wait, left);
  }
  clearTimeout(alarm);
  alarm = setTimeout(() => tell("painted"), wait);
}

always(() => {
  showDeadlines();
  all("time[datetime]").forEach(localTime);
  for (const place of all("[data-percent]")) place.textContent = percent(place.dataset.percent);
  all("[data-odds]").forEach(showOdds);
  all("[data-row]").forEach(showRelevant);
});

on("change", "[data-row]", showRelevant);

on("click", "[data-add-row]", (button) => {
  const rows = button.previousElementSibling;
  rows.append(rows.querySelector("template").content.cloneNode(true));
  showRelevant(rows.lastElementChild);
  rows.lastElementChild.querySelector("[data-key]").focus();
});

on("click", "[data-tick]", (button) => {
  const wanted = button.dataset.tick.split(" ");
  for (const box of all('[name="characters[]"]', button.form)) box.checked = wanted.includes(box.value);
  button.form.querySelector('[name="characters[]"]:checked')?.scrollIntoView({ block: "center" });
});

// The clipboard's own API needs HTTPS, which phones on a home network do not have.
on("click", "[data-copy]", (button) => {
  const field = document.getElementById(button.dataset.copy);
  field.select();
  toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.");
});
