// Forms open in one dialog, outside the live regions. Pages and panels marked data-live follow the table.
import { hear, morph, on, tell, toast } from "./dom.js";

const dialog = document.getElementById("panel");
const body = dialog.querySelector(".panel-body");
let address = null;
let latest = 0;

export async function fetchPage(url) {
  const response = await fetch(url).catch(() => null);
  if (!response) throw new Error("The table is out of reach. Check your connection, and try again.");
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error(page.querySelector(".refusal")?.textContent ?? "That did not work. Try again.");
  return page;
}

// With the same address as last time, the panel still holds its draft.
async function load(url, fresh) {
  const turn = ++latest;
  const page = await fetchPage(url);
  if (turn !== latest) return;
  if (fresh) body.replaceChildren();
  morph(body, page.body.innerHTML, "innerHTML");
  tell("painted");
}

async function open(url) {
  try {
    await load(url, url !== address);
  } catch (error) {
    return toast(error.message);
  }
  address = url;
  dialog.querySelector(".problem").textContent = "";
  if (!dialog.open) dialog.showModal();
  (body.querySelector("[autofocus]") ?? dialog).focus();
}

on("click", "[data-panel]", (button) => open(button.dataset.panel));
hear("open", open);
on("click", "[data-close]", () => dialog.close());
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

on("change", "[data-refresh]", (form) => {
  const filled = [...new FormData(form)].filter(([name, value]) => value && name !== "intent");
  load(`${form.dataset.refresh}?${new URLSearchParams(filled)}`).catch((error) => toast(error.message));
});

hear("done", ({ closes }) => {
  dialog.querySelector(".problem").textContent = "";
  if (!closes) return;
  dialog.close();
  body.replaceChildren();
  address = null;
});

async function follow() {
  if (dialog.open && body.querySelector("[data-live]")) await load(address).catch(() => dialog.close());
  const main = document.querySelector("main[data-live]");
  if (!main) return;
  const page = await fetchPage(location.href).catch(() => null);
  if (!page) return;
  morph(main, page.querySelector("main").outerHTML);
  tell("painted");
}

// At once, then no more than a few times a second.
let following = Promise.resolve();
let queued = false;
hear("events", () => {
  if (queued) return;
  queued = true;
  following = following.then(async () => {
    queued = false;
    await follow();
    await new Promise((resolve) => setTimeout(resolve, 150));
  });
});
