// A running total of what is picked, and buttons that wait for a pick that the server said they take.
import { all, always, on } from "./dom.js";

function total(form) {
  const picked = all("input[data-pick]:checked", form);
  for (const sum of all("[data-sum]", form)) {
    const shown = picked.flatMap((input) => input.dataset.pick.split(" "));
    sum.textContent = shown.filter((symbol) => sum.dataset.sum.split(" ").includes(symbol)).length;
  }
  for (const button of all("[data-most]", form)) {
    const { least, most, among } = button.dataset;
    const allowed = picked.every((input) => !among || among.split(" ").includes(input.value));
    button.disabled = !allowed || picked.length < least || picked.length > most;
  }
}

on("change", "[data-picks]", total);
always(() => all("[data-picks]").forEach(total));
