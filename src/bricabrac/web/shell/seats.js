// The seats that this browser holds at a table: its player's own, and those of private links.
import { changeTokens, notePlace, placeAt } from "./memory.js";
import { goTo, mark, marks } from "./places.js";
import { held } from "./player.js";

/** Whether a token is a player's own. That kind is no secret, and works only with the cookie.
 * @param {string} token */
export const isOwn = (token) => token.startsWith("own.");

/** @param {string} id This page's table. */
export const tokensAt = (id) => [...held, ...placeAt(id).tokens];

/** @param {string} id This page's table. @param {string[]} tokens */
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

/** Keeps the tokens of a private link, and removes them from the address bar. @param {string} id */
export function claimSeats(id) {
  const tokens = marks().get("seat");
  if (!tokens) return;
  keepTokens(id, tokens.split(","));
  mark({ seat: null });
}
