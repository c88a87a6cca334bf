// How far the player has come with a game's puzzles, and which puzzle suits them next.
/** @import {Shapes} from "../types.js" */
/** @import {Course} from "./page.js" */
import { marks } from "../shell/places.js";
import { becomePlayer, mine } from "../shell/player.js";
import { answersIn, handInAnswers, keepAnswer } from "../shell/puzzle-answers.js";

/** @typedef {Shapes["PuzzleRow"]} Puzzle */
/** @typedef {Shapes["PuzzleAnswer"]["how"]} How */

/** How each puzzle was answered, by id. A solved puzzle stays solved. @param {string} game */
export function progressIn(game) {
  /** @type {Record<string, How>} */
  const progress = {};
  for (const { puzzle, how } of answersIn(game))
    if (progress[puzzle] !== "solved") progress[puzzle] = how;
  return progress;
}

/** @param {string} game @param {string} puzzle @param {How} how */
export function noteAnswer(game, puzzle, how) {
  keepAnswer(game, { puzzle, how });
  becomePlayer().then(
    () => mine.me && handInAnswers(),
    () => {},
  );
}

/** @param {Course} course @param {string} theme */
export const puzzlesOn = ({ puzzles }, theme) => puzzles.filter((each) => each.theme === theme);

/** @param {Course} course @param {Puzzle} puzzle */
export const numberOf = (course, puzzle) =>
  course.strategy.rules.flatMap(({ theme }) => puzzlesOn(course, theme)).indexOf(puzzle) + 1;

/** The theme in the address, if the game has it. @param {Course} course */
export const chosenTheme = ({ strategy }) =>
  strategy.rules.find((rule) => rule.theme === marks().get("theme"))?.theme;

/** The chosen theme's puzzles, or else all. @param {Course} course */
export function seriesOf(course) {
  const theme = chosenTheme(course);
  return theme ? puzzlesOn(course, theme) : course.puzzles;
}

/** The puzzle that was answered last, and whether it was ever missed. @param {Course} course */
export function lastAnswered({ game, puzzles }) {
  const answers = answersIn(game);
  const last = puzzles.find(({ id }) => id === answers.at(-1)?.puzzle);
  return {
    last,
    missed: answers.some((each) => each.puzzle === last?.id && each.how === "missed"),
  };
}

/** After a success, picks a harder puzzle on the theme that the player has met least. After a miss,
 * picks an easier puzzle on the same theme. Missed puzzles return once no new puzzle is left.
 * @param {Course} course */
export function nextPuzzle(course) {
  const progress = progressIn(course.game);
  const { last, missed } = lastAnswered(course);
  const open = seriesOf(course).filter((each) => each !== last && progress[each.id] !== "solved");
  const fresh = open.filter(({ id }) => !progress[id]);
  if (!fresh.length) {
    const lastMet = (/** @type {Puzzle} */ { id }) =>
      answersIn(course.game).findLastIndex((each) => each.puzzle === id);
    return leastBy(open, [lastMet]);
  }
  const level = last ? last.level + (missed ? -1 : 1) : 1;
  const hasTheme = Boolean(chosenTheme(course));
  return leastBy(fresh, [
    (each) => Number(hasTheme && !each.by_rule), // first the puzzles that the theme's rule solves
    (each) => Number(missed && each.theme !== last?.theme),
    (each) => Math.abs(each.level - level),
    (each) => puzzlesOn(course, each.theme).filter(({ id }) => progress[id]).length,
  ]);
}

/** The puzzle with the lowest first measure. Later measures break ties.
 * @param {Puzzle[]} puzzles @param {((puzzle: Puzzle) => number)[]} measures */
function leastBy(puzzles, measures) {
  for (const measure of measures) {
    const least = Math.min(...puzzles.map(measure));
    puzzles = puzzles.filter((each) => measure(each) === least);
  }
  return puzzles.at(0);
}
