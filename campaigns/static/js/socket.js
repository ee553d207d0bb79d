// The connection: it comes back by itself, and resends what was not acknowledged. The server acts on each id once.
import { randomHex, tell } from "./dom.js";

const { campaign, view } = document.body.dataset;
const screen = "screen" in document.body.dataset ? "&screen=1" : "";
const OUTBOX = `outbox:${campaign}${screen}`;
const QUIET_MS = 15000;
const ANSWER_MS = 5000;
const [REVOKED, GONE, REWOUND] = [4401, 4404, 4409];
const STATES = {
  connecting: "Connecting",
  live: "Live",
  offline: "Offline. Your taps are kept until it is back.",
  out: "Signed out",
  stopped: "Stopped",
};

const outbox = new Map(JSON.parse(sessionStorage[OUTBOX] ?? "[]"));
const waiting = new Map();
let seq = Number(document.body.dataset.seq);
let socket, timer, state;
let failures = 0;

function show(next) {
  state = document.body.dataset.connection = next;
  document.getElementById("connection").textContent = STATES[next];
}

export function connect() {
  drop();
  show(failures ? "offline" : "connecting");
  const origin = location.origin.replace("http", "ws");
  socket = new WebSocket(`${origin}/ws/campaigns/${campaign}?after=${seq}&view=${view}${screen}&again=${Boolean(socket)}`);
  socket.onmessage = (message) => receive(JSON.parse(message.data));
  socket.onclose = (event) => lost(event.code);
  timer = setTimeout(lost, QUIET_MS);
}

function drop() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

async function lost(code) {
  const neverOpened = state !== "live";
  drop();
  if (code === REWOUND) {
    show("stopped");
    return tell("rewound");
  }
  if (code === REVOKED || code === GONE) return signedOut();
  show("offline");
  timer = setTimeout(connect, Math.min(250 * 2 ** failures++, 5000) * (0.5 + Math.random()));
  // A browser does not say why a handshake failed.
  if (neverOpened) {
    const probe = await fetch(`/api/campaigns/${campaign}/events?limit=1${screen}`).catch(() => null);
    if (probe?.status === 401) signedOut();
  }
}

function signedOut() {
  drop();
  show("out");
  location.reload();
}

// A phone that slept may hold a socket that looks open and is dead.
function expectAnswer() {
  clearTimeout(timer);
  timer = setTimeout(lost, ANSWER_MS);
}

function ping() {
  socket.send("ping");
  expectAnswer();
}

function receive(frame) {
  clearTimeout(timer);
  timer = setTimeout(ping, QUIET_MS);
  if (frame.type === "ready") {
    failures = 0;
    show("live");
    outbox.forEach(transmit);
  } else if (frame.type === "events") {
    if (frame.events.length) {
      seq = frame.events.at(-1).seq;
      tell("events", frame.events);
    }
    if (frame.html) tell("html", frame.html);
  } else if (frame.type === "ack" || frame.type === "refused") {
    answered(frame);
  } else {
    tell(frame.type, frame);
  }
}

function answered(frame) {
  const command = outbox.get(frame.id);
  // It may have been stored after all, so the same id goes again.
  if (command && frame.error?.code === "unavailable") {
    tell("delayed", frame.error);
    return setTimeout(() => outbox.has(frame.id) && transmit(command), 2000);
  }
  if (command && !frame.error) tell("acknowledged", { command, seq: frame.seq });
  outbox.delete(frame.id);
  sessionStorage[OUTBOX] = JSON.stringify([...outbox]);
  waiting.get(frame.id)?.(frame);
  waiting.delete(frame.id);
}

function transmit(command) {
  if (state !== "live") return;
  socket.send(JSON.stringify(command));
  expectAnswer();
}

// Resolves with the ack or the refusal, however many connections that takes.
export function send(fields) {
  const command = { ...fields, id: randomHex(16) };
  outbox.set(command.id, command);
  sessionStorage[OUTBOX] = JSON.stringify([...outbox]);
  transmit(command);
  return new Promise((resolve) => waiting.set(command.id, resolve));
}

function wake() {
  if (document.hidden) return;
  if (state === "live") ping();
  else if (state === "offline") connect();
}

document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", () => state === "live" && lost());
