// What this browser remembers. Where storage is forbidden, it lasts as long as the page.

/** @typedef {{game: string, tokens: string[], at: number, key?: string}} Place */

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
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/** @param {string} id @returns {Place} */
export const placeAt = (id) => recall(TABLE + id) ?? { game: "", tokens: [], at: 0 };

/** @param {string} id @param {Partial<Place> | null} changes */
export function notePlace(id, changes) {
  remember(TABLE + id, changes && { ...placeAt(id), ...changes, at: Date.now() });
}

/** @param {string} id @param {string[]} tokens */
export function keepTokens(id, tokens) {
  notePlace(id, { tokens: [...new Set([...placeAt(id).tokens, ...tokens])] });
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
