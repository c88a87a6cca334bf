// What this browser remembers. Where storage is forbidden, it lasts as long as the page.

/**
 * @typedef {object} Place
 * @property {string} game
 * @property {string[]} tokens
 * @property {number} at
 * @property {string} [key] Of a seat that is being taken.
 * @property {boolean} [over]
 * @property {boolean} [learning] A first game that is not finished.
 * @property {boolean} [together] With people on other devices, who may ask for a rematch.
 * @property {boolean} [invited] A rematch that the player has not heard of.
 * @property {boolean} [shelved] Left out of the list. Its tokens are kept.
 * @property {{lines: number, at: number}} [seen] How much of the log was shown, and when.
 */

/** @type {Map<string, string>} */
const unsaved = new Map();
const TABLE = "bricabrac.table.";

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** @param {string} id @returns {Place} */
export const placeAt = (id) => recall(TABLE + id) ?? { game: "", tokens: [], at: 0 };

/** @param {string} id @param {Partial<Place>} changes */
export function notePlace(id, changes) {
  remember(TABLE + id, { ...placeAt(id), at: Date.now(), ...changes });
}

/** @param {string} id @param {string[]} tokens */
export function keepTokens(id, tokens) {
  notePlace(id, { tokens: [...new Set([...placeAt(id).tokens, ...tokens])] });
}

/** @param {string} id @param {string | null} token */
export function dropToken(id, token) {
  notePlace(id, { tokens: placeAt(id).tokens.filter((other) => other !== token) });
}

/** The latest first. */
export function myTables() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(TABLE));
    const ids = keys.map((key) => key.slice(TABLE.length)).filter((id) => placeAt(id).game);
    return ids.sort((a, b) => placeAt(b).at - placeAt(a).at);
  } catch {
    return [];
  }
}
