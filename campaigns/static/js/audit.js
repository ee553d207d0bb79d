import { randomHex } from "./dom.js";

// One nonce for each commitment, or a host could refuse the rolls that it dislikes.
export function nonceFor(check, commitment) {
  const key = `nonce:${check}:${commitment}`;
  localStorage[key] ??= randomHex(16);
  return localStorage[key];
}
