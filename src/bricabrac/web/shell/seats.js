// The seats that this browser holds at a table: its player's own, and those of private links.
import { changeTokens, notePlace, placeAt } from "./memory.js";
import { goTo, mark, marks } from "./places.js";
import { held } from "./player.js";

/** Such a token is no secret, and counts only beside the cookie. @param {string} token */
export const isOwn = (token) => token.startsWith("own.");

/** @param {string} id Of this page's table. */
export const tokensAt = (id) => [...held, ...placeAt(id).tokens];

/** @param {string} id Of this page's table. @param {string[]} tokens */
export function keepTokens(id, tokens) {
  for (const token of tokens.filter(isOwn)) held.add(token);
  changeTokens(id, (old) => [...old, ...tokens.filter((token) => !isOwn(token))]);
  notePlace(id, {});
}

/** @param {string} id @param {string} token */
export function dropToken(id, token) {
  held.delete(token);
  changeTokens(id, (old) => old.filter((other) => other !== token));
}

/** Tokens that need no cookie go along in the address, for a browser that forbids storage.
 * @param {string} id @param {string[]} tokens */
export function goToTable(id, tokens = []) {
  const loose = tokens.filter((token) => !isOwn(token));
  if (loose.length) keepTokens(id, loose);
  goTo(`t/${id}${loose.length ? `#seat=${loose.join(",")}` : ""}`);
}

/** Take the tokens out of a private link, and out of the address bar. @param {string} id */
export function claimSeats(id) {
  const tokens = marks().get("seat");
  if (!tokens) return;
  keepTokens(id, tokens.split(","));
  mark({ seat: null });
}
