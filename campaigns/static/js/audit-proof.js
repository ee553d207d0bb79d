// The arithmetic of the audit, as docs/audit.md gives it. Whatever does not fit is thrown as a Misfit.
import { sha256 } from "../vendor/sha256.min.mjs";

const SIDES = { r: 6, s: 12 };
const FAIR_WORDS = 2 ** 32 - 4;

export class Misfit extends Error {}

export function demand(holds, otherwise) {
  if (!holds) throw new Misfit(otherwise);
}

// 64 bits are beyond a forger's reach, and keep what is remembered small.
export const short = (text) => sha256(text).slice(0, 16);

export function follows(head, event) {
  return event.seq === head.seq + 1 && event.hash === sha256(`link:${head.hash}:${event.seq}:${event.digest}`);
}

// Null if it is sealed.
export function bodyOf(event) {
  if (event.body == null) return null;
  demand(
    event.digest === sha256(`body:${event.salt}:${event.body}`),
    `Event ${event.seq} was changed after it was written.`,
  );
  return JSON.parse(event.body);
}

function* fairWords(seed, nonce) {
  for (let i = 0; ; i++) {
    const word = parseInt(sha256(`draw:${seed}:${nonce}:${i}`).slice(0, 8), 16);
    if (word < FAIR_WORDS) yield word;
  }
}

// What is known of a check, after one more of its events. `steps` holds those that bear on its dice.
export function fold(known, event, body) {
  if (body.type === "declared") {
    demand(!known, "A check was declared twice.");
    known = { faces: {}, draws: {}, steps: [], caveats: {}, private: body.private };
  }
  if (!known) return known;
  if (body.type === "revealed" && !body.tn_only) known.private = false;
  const placed = body.dice?.filter((die) => die.face) ?? [];
  if (!placed.length && !body.commitment) return known;

  if (body.by_hand) {
    demand(!body.commitment, "The server replaced the seed that it had promised.");
    known.caveats["by-hand"] = true;
  } else if (["rolled", "rerolled", "exploded"].includes(body.type)) {
    takeDraw(known, body);
    if (body.nonce_by_server) known.caveats["by-server"] = true;
  }
  if (body.commitment) {
    demand(!(short(body.commitment) in known.draws), "The server promised a seed that it had already shown.");
    known.commitment = body.commitment;
  }
  for (const die of placed) known.faces[die.id] = die.face;
  known.steps.push(short(event.digest));
  return known;
}

function takeDraw(known, { seed, nonce, dice, commitment }) {
  demand(
    commitment && sha256(`seed:${seed}`) === known.commitment,
    "The dice were not drawn from the seed that the server had promised.",
  );
  const words = fairWords(seed, nonce);
  for (const { face } of dice) {
    demand(
      face === face[0] + ((words.next().value % SIDES[face[0]]) + 1),
      "The faces do not follow from their seed and nonce.",
    );
  }
  known.draws[short(known.commitment)] = short(nonce);
}
