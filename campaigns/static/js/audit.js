// This browser's own audit of the table: the chain, the draws, its nonces, and the faces on its screen.
import { mark, warn } from "./audit-notices.js";
import { Misfit, bodyOf, demand, fold, follows, short } from "./audit-proof.js";
import { all, always, hear, randomHex } from "./dom.js";

const page = document.body.dataset;
const [MEMORY, NONCES, WARNING] = ["audit", "nonces", "warning"].map((name) => `${name}:${page.campaign}`);
// A shared screen sees less than a seat in the same browser, so it remembers apart.
const OWN_MEMORY = "screen" in page ? `${MEMORY}:screen` : MEMORY;
const REMEMBERED = 100;
const PATIENCE = 5;
const REWRITTEN = "The server’s history no longer continues what this browser saw: it was rolled back or rewritten.";

const load = (key) => JSON.parse(localStorage[key] ?? "null");
const store = (key, value) => (localStorage[key] = JSON.stringify(value));
const newest = (map) => Object.fromEntries(Object.entries(map).slice(-REMEMBERED));
// Ids may be all digits, which an object would put in order of size, not of age.
const keyOf = (check) => `#${check}`;

const served = { seq: Number(page.seq), hash: page.hash };
// What is known of each check, as of `head`. Each tab works on its own copy, and the one furthest on is kept.
const memory = { head: served, checks: {}, excused: [], ...load(OWN_MEMORY) };
// For checks that were fetched, what was known at each version.
const versions = new Map();
let work = Promise.resolve();
let stopped = false;
let scanDue = false;
let frames = 0;
// The check that is being looked at, which accepting a warning excuses.
let subject = null;

const offerKey = (check, promise) => `${check}:${promise}`;
const offered = (check, promise) => load(NONCES)?.[offerKey(check, promise)];

// One nonce for each commitment, or a host could refuse the rolls that it dislikes.
export function nonceFor(check, commitment) {
  const nonces = load(NONCES) ?? {};
  const nonce = (nonces[offerKey(check, short(commitment))] ??= randomHex(16));
  store(NONCES, newest(nonces));
  return nonce;
}

// In order, and only until something does not fit.
function queue(task) {
  work = work.then(async () => {
    if (stopped) return;
    try {
      subject = null;
      await task();
      memory.checks = newest(memory.checks);
      if (!stopped && memory.head.seq >= (load(OWN_MEMORY)?.head?.seq ?? 0)) store(OWN_MEMORY, memory);
    } catch (error) {
      if (error instanceof Misfit) raise({ reason: error.message, head: memory.head, check: subject });
      else reportError(error);
    }
  });
}

// It outlasts a reload, until it is accepted.
function raise(warning) {
  if (stopped) return;
  stopped = true;
  all(".face").forEach((face) => mark(face));
  warn(warning, () => {
    const excused = warning.check ? [...memory.excused, warning.check] : memory.excused;
    for (const key of [WARNING, MEMORY, `${MEMORY}:screen`]) localStorage.removeItem(key);
    store(OWN_MEMORY, { excused });
    location.reload();
  });
  store(WARNING, warning);
}

// An outage is no fault. A server that goes on playing, and will not answer, is one.
async function ask(path) {
  const url = `/api/campaigns/${page.campaign}/${path}${"screen" in page ? "&screen=1" : ""}`;
  for (let refusals = 0, wait = 500; ; wait = Math.min(2 * wait, 8000)) {
    const before = frames;
    const response = await fetch(url).catch(() => null);
    if (response?.status === 404) return [];
    const answer = response?.ok && (await response.json().catch(() => null));
    if (answer) return answer.events;
    await new Promise((resolve) => setTimeout(resolve, wait));
    if (response && frames > before) refusals++;
    demand(refusals < PATIENCE, "The server goes on with the game, but will not show its history.");
  }
}

function take(event) {
  subject = null;
  if (event.seq < memory.head.seq) return;
  if (event.seq === memory.head.seq) return demand(event.hash === memory.head.hash, REWRITTEN);
  demand(follows(memory.head, event), REWRITTEN);
  const body = bodyOf(event);
  if (!body) forgetPrivateChecks();
  else if (body.check && !memory.excused.includes(body.check)) takeStep(event, body);
  memory.head = { seq: event.seq, hash: event.hash };
}

// The sealed event may be theirs, if their character has changed hands. They are fetched again when they show.
function forgetPrivateChecks() {
  for (const [key, known] of Object.entries(memory.checks)) if (known.private) delete memory.checks[key];
}

function takeStep(event, body) {
  subject = body.check;
  const before = memory.checks[keyOf(subject)];
  if (before && body.type === "recommitted") {
    demand(
      !offered(subject, short(before.commitment)),
      "The server replaced its promised seed after this browser had offered a nonce for it.",
    );
  }
  const known = fold(before, event, body);
  if (known) memory.checks[keyOf(subject)] = known;
}

async function reach(seq) {
  while (memory.head.seq < seq) {
    const before = memory.head;
    (await ask(`events?after=${before.seq}&limit=${seq - before.seq}`)).forEach(take);
    demand(memory.head !== before, REWRITTEN);
  }
}

async function resume() {
  const { seq, hash } = memory.head;
  if (seq > served.seq) {
    // Another tab may have gone further since this page was served.
    const [event] = await ask(`events?after=${seq - 1}&limit=1`);
    return demand(event?.hash === hash, REWRITTEN);
  }
  await reach(served.seq);
  demand(memory.head.hash === served.hash, REWRITTEN);
}

// Checks a check's whole stream, and holds it against what the chain has shown of it.
async function learn(check) {
  const events = await ask(`checks/${check}/events?`);
  if (!events.length) return;
  await reach(events.at(-1).seq);
  subject = check;
  let known;
  const history = events.map((event) => {
    const body = bodyOf(event);
    demand(!body || body.check === check, REWRITTEN);
    if (body) known = fold(known, event, body);
    return structuredClone(known);
  });
  const remembered = memory.checks[keyOf(check)];
  demand(
    known && String((remembered ?? known).steps) === String(known.steps),
    "A check’s dice are not those that this browser saw before.",
  );
  memory.checks[keyOf(check)] = known;
  versions.set(check, history);
}

function reading(face) {
  const diceIn = (root) => all("[data-die]", root).map(({ dataset }) => [dataset.die, dataset.face]);
  const card = face.closest(".card, .acting");
  return { ...face.dataset, own: diceIn(face), dice: diceIn(card && all(".face", card).length === 1 ? card : face) };
}

function fits(shown, known) {
  if (shown.commitment !== known?.commitment) return false;
  return shown.own.length === Object.keys(known.faces).length && shown.dice.every(([id, face]) => known.faces[id] === face);
}

function finding(check, known) {
  const draws = Object.entries(known.draws).map(([promise, nonce]) => [offered(check, promise), nonce]);
  if (draws.some(([mine, nonce]) => mine && short(mine) !== nonce)) return "other";
  return draws.length ? (draws.every(([mine]) => mine) ? "own" : "checked") : "";
}

async function inspect(face) {
  const shown = reading(face);
  const { check, version } = shown;
  if (memory.excused.includes(check)) return mark(face, "misfit");
  const recall = () => versions.get(check)?.[version - 1] ?? memory.checks[keyOf(check)];
  if (!fits(shown, recall())) await learn(check);
  const known = recall();
  subject = check;
  // A private check that is no longer this seat's to see cannot be fetched.
  if (!known) return mark(face);
  demand(fits(shown, known), "The dice on this screen are not those in the log.");
  if (!stopped) mark(face, finding(check, known), Object.keys(known.caveats));
}

async function scan() {
  scanDue = false;
  for (const face of all(".face[data-check]")) await inspect(face);
}

async function requireOwnNonce({ check, nonce }, seq) {
  await reach(seq);
  if (!memory.checks[keyOf(check)]) await learn(check);
  subject = check;
  const known = memory.checks[keyOf(check)];
  demand(
    !known || Object.values(known.draws).includes(short(nonce)),
    "The server took your roll, but did not draw it with this browser’s nonce.",
  );
}

if (load(WARNING)) raise(load(WARNING));
queue(resume);

always(() => {
  if (!scanDue) queue(scan);
  scanDue = true;
});

hear("events", (events) => {
  frames++;
  queue(() => events.forEach(take));
});

hear("acknowledged", ({ command, seq }) => {
  if (command.nonce && !memory.excused.includes(command.check)) queue(() => requireOwnNonce(command, seq));
});

hear("rewound", () => raise({ reason: REWRITTEN, head: memory.head }));
