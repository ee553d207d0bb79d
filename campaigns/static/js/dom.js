// Small helpers that the other modules share.

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`saikoro:${name}`, { detail }));
export const hear = (name, handle) => document.addEventListener(`saikoro:${name}`, (event) => handle(event.detail));

// Runs now, and again whenever the page has changed.
export function always(refresh) {
  refresh();
  hear("painted", refresh);
}

const TYPED = "textarea, input:not([type=hidden], [type=radio], [type=checkbox])";

// What someone typed, picked or opened is theirs, and no update takes it back.
function mayUpdate(attribute, element) {
  if (attribute === "value") return !element.matches(TYPED);
  return !["checked", "selected", "open"].includes(attribute);
}

export function morph(element, html, morphStyle = "outerHTML") {
  Idiomorph.morph(element, html, {
    morphStyle,
    callbacks: {
      beforeAttributeUpdated: mayUpdate,
      beforeNodeMorphed: (old, next) => !(old.matches?.("[data-keep]") && next.matches?.("[data-keep]")),
    },
  });
}

let toastTimer;

export function toast(message) {
  const dialog = document.querySelector("dialog[open]");
  const place = dialog ? dialog.querySelector(".problem") : document.getElementById("toast");
  place.textContent = message;
  clearTimeout(toastTimer);
  if (!dialog) toastTimer = setTimeout(() => (place.textContent = ""), 7000);
}

// The platform's UUIDs need HTTPS, which phones on a home network do not have.
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join("");
