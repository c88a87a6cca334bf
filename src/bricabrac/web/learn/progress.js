// Which puzzles this browser has been through, and which comes next.
/** @import {Shapes} from "../types.js" */
/** @import {Course} from "./page.js" */
import { recall, remember } from "../shell/memory.js";
import { marks } from "../shell/places.js";

/** @typedef {Shapes["Listed"]} Listed */

const keyOf = (/** @type {string} */ game) => `bricabrac.puzzles.${game}`;

/** By id. @param {string} game @returns {Record<string, "solved" | "seen">} */
export const progressIn = (game) => recall(keyOf(game)) ?? {};

/** @param {string} game @param {string} id @param {"solved" | "seen"} how */
export function noteProgress(game, id, how) {
  const progress = progressIn(game);
  if (progress[id] !== "solved") remember(keyOf(game), { ...progress, [id]: how });
}

/** @param {Course} course @param {string} theme */
export const puzzlesOn = ({ puzzles }, theme) => puzzles.filter((each) => each.theme === theme);

/** @param {Course} course @param {Listed} puzzle */
export const numberOf = (course, puzzle) =>
  course.strategy.rules.flatMap(({ theme }) => puzzlesOn(course, theme)).indexOf(puzzle) + 1;

/** The one in the address, if the game has it. @param {Course} course */
export const chosenTheme = ({ strategy }) =>
  strategy.rules.find((rule) => rule.theme === marks().get("theme"))?.theme;

/** The chosen theme's puzzles, or else all: the easy ones first, with the themes taking turns.
 * @param {Course} course */
export function seriesOf(course) {
  const theme = chosenTheme(course);
  if (theme) return puzzlesOn(course, theme);
  const byLevel = (/** @type {Listed[]} */ some) => some.toSorted((a, b) => a.level - b.level);
  const themes = course.strategy.rules.map((rule) => byLevel(puzzlesOn(course, rule.theme)));
  const dealt = course.puzzles.flatMap((_, place) => themes.flatMap((each) => each[place] ?? []));
  return byLevel(dealt);
}

/** The first after this one that is new to the player. @param {Course} course
 * @param {Listed} [last] */
export function nextPuzzle(course, last) {
  const series = seriesOf(course);
  const progress = progressIn(course.game);
  const start = series.findIndex((each) => each === last) + 1;
  const round = [...series.slice(start), ...series.slice(0, start)];
  return round.find((each) => each !== last && !progress[each.id]);
}
