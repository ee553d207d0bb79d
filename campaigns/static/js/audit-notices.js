// What the audit says: a quiet mark on a check, and a loud warning for the page.

const CHECKED =
  "The server promised a seed before the roll. This browser drew the dice again from that seed and a second number, the nonce, and got the same faces.";
const MARKS = {
  checked: ["Dice checked", CHECKED],
  own: ["Dice checked", `${CHECKED} The nonce was made here, after the promise, so the server could not choose them.`],
  other: [
    "Checked, rolled elsewhere",
    `${CHECKED} This browser had offered another nonce. That is as it should be if a GM or another device of yours rolled first. If nobody did, ask the host why.`,
  ],
  misfit: ["Does not fit", "These dice failed this browser’s check, and you chose to go on."],
};
const CAVEATS = {
  "by-hand": "Some faces were entered by hand, and nothing can check those.",
  "by-server": "For one draw or more the roller sent no nonce, so the server picked it, and could have chosen those faces.",
};

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function mark(face, kind = "", caveats = []) {
  const place = face.querySelector(".mark");
  const finding = kind && [kind, ...caveats].join(" ");
  if (!place || (place.dataset.finding ?? "") === finding) return;
  place.dataset.finding = finding;
  if (!kind) return place.replaceChildren();
  const [label, explanation] = MARKS[kind];
  const summary = make("summary", {}, caveats.length ? "Partly checked" : label);
  const text = [explanation, ...caveats.map((caveat) => CAVEATS[caveat])].join(" ");
  place.replaceChildren(make("details", {}, summary, make("p", {}, text)));
}

export function warn({ reason, head }, accept) {
  document.getElementById("alarm").replaceChildren(
    make("strong", {}, "This table’s record does not add up"),
    make("p", {}, reason),
    make("p", {}, "If the host has just restored a backup or imported the campaign, that explains it. If not, tell the table before you play on."),
    make("p", {}, `Note this first. The last event that this browser trusted is ${head.seq}, with the hash `, make("code", {}, head.hash)),
    make("button", { type: "button", onclick: accept }, "Accept the new history"),
  );
  scrollTo(0, 0);
}
