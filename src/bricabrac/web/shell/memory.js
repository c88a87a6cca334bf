// What this browser remembers beside its cookie. Without storage, it is lost on a reload.

/**
 * What this browser remembers of one table.
 * @typedef {object} Place
 * @property {string} game
 * @property {string[]} tokens The keys of seats that the cookie does not open.
 * @property {number} at
 * @property {string} [key] The key of a seat that is being taken.
 * @property {boolean} [learning] A first game that is not finished.
 * @property {boolean} [watched] A finished game in which this browser has no seat.
 * @property {boolean} [dismissed] A rematch that the player has been told of.
 * @property {number} [read] How many lines of others' chat were shown.
 * @property {import("../table/turn.js").KeptDraft | null} [draft] Chosen but not confirmed.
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

/** Whether what is remembered outlasts the page. */
export const isLasting = () => !unsaved.size;

/** @param {string} id @returns {Place} */
export const placeAt = (id) => recall(TABLE + id) ?? { game: "", tokens: [], at: 0 };

/** @param {string} id @param {Partial<Place>} changes */
export function notePlace(id, changes) {
  remember(TABLE + id, { ...placeAt(id), at: Date.now(), ...changes });
}

/** @param {string} id @param {(tokens: string[]) => string[]} change */
export function changeTokens(id, change) {
  remember(TABLE + id, { ...placeAt(id), tokens: [...new Set(change(placeAt(id).tokens))] });
}

/** The latest first. */
export function knownTables() {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // storage is forbidden
  }
  return [...new Set(keys)]
    .filter((key) => key.startsWith(TABLE))
    .map((key) => ({ id: key.slice(TABLE.length), ...placeAt(key.slice(TABLE.length)) }))
    .sort((a, b) => b.at - a.at);
}

/** For a player who leaves this browser. The preferences stay, except the name. */
export function forgetAll() {
  const preferences = { ...recall("bricabrac.preferences"), name: "" };
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith("bricabrac.")) localStorage.removeItem(key);
  } catch {
    unsaved.clear();
  }
  remember("bricabrac.preferences", preferences);
}
