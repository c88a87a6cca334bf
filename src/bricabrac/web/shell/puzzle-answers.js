// The player's answers to puzzles. Each answer waits in the browser until the server has it.
// Without cookies, answers stay in the browser.
/** @import {Shapes} from "../types.js" */
import { call } from "./api.js";
import { LISTING } from "./listing.js";
import { recall, remember } from "./memory.js";
import { changed } from "./ui.js";

/** @typedef {Shapes["PuzzleAnswer"]} Answer */

/** What the server has, by game. @type {Record<string, Answer[]>} */
const stored = {};

const keyOf = (/** @type {string} */ game) => `bricabrac.puzzles.${game}`;

/** The answers that the server lacks. Storage may also hold an older form, which maps each puzzle
 * to "solved" or "seen".
 * @param {string} game @returns {Answer[]} */
function waiting(game) {
  const kept = recall(keyOf(game)) ?? [];
  if (Array.isArray(kept)) return kept;
  return Object.entries(kept).map(([puzzle, how]) => ({
    puzzle,
    how: how === "solved" ? "solved" : "missed",
  }));
}

/** @param {string} game @param {Answer[]} gone */
const waitingBut = (game, gone) =>
  waiting(game).filter(
    ({ puzzle, how }) => !gone.some((a) => a.puzzle === puzzle && a.how === how),
  );

/** The latest is last. @param {string} game */
export const answersIn = (game) => [...(stored[game] ?? []), ...waiting(game)];

/** @param {string} game @param {Answer} answer */
export function keepAnswer(game, answer) {
  remember(keyOf(game), [...waitingBut(game, [answer]), answer]);
  changed();
}

/** @type {Promise<unknown>} */
let exchanges = Promise.resolve();

/** Sends the waiting answers, and gets all that the server has. Exchanges take turns, so that an
 * old reply never replaces a newer one.
 * @param {string} game */
export function exchangeAnswers(game) {
  const exchange = async () => {
    const [at, answers] = [{ game }, waiting(game)];
    stored[game] = await (answers.length
      ? call("POST /me/puzzles/{game}", { at, body: { answers } })
      : call("GET /me/puzzles/{game}", { at }));
    remember(keyOf(game), waitingBut(game, answers));
    changed();
  };
  return (exchanges = exchanges.then(exchange, exchange));
}

/** Sends the waiting answers of every game. After a failure they wait for the next call. */
export function handInAnswers() {
  for (const game of Object.keys(LISTING))
    if (waiting(game).length) exchangeAnswers(game).catch(() => {});
}
