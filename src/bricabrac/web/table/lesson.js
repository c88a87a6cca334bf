// In a first game, each turn has a lesson, and takes only the moves that the lesson names.
/** @import {Phrase, Shapes, State} from "../types.js" */
import { html } from "../shell/ui.js";
import { hasText, t } from "../shell/words.js";

const RIVALS = { seat: 1, other: 2 };

/** @param {string[]} moves @param {string} move */
export const countOf = (moves, move) => moves.filter((other) => other === move).length;

/** Why the lesson refuses this move as the next one, or null.
 * @param {string} game @param {Shapes["Lesson"]} lesson @param {string[]} draft
 * @param {string} move @returns {Phrase | null} */
export function objectionOf(game, { name, moves }, draft, move) {
  if (countOf(draft, move) < countOf(moves, move)) return null;
  const key = `${game}.lesson.${name}.not`;
  const keys = [`${key}.${move.replaceAll(" ", ".")}`, key];
  const enough = moves.includes(move);
  return {
    say: (!enough && keys.find(hasText)) || `lesson.${enough ? "enough" : "glowing"}`,
    ...RIVALS,
  };
}

/** @param {{state: State, lesson: Shapes["Lesson"]}} props */
export function Lesson({ state, lesson: { name, number, count } }) {
  return html`<span class="tag urgent">${number}/${count}</span> ${sayLesson(state, name)}`;
}

/** @param {State} state @param {string} name */
export function sayLesson({ game, players }, name) {
  const key = `${game}.lesson.${name}`;
  return hasText(key) ? t(key, RIVALS, players) : t("lesson.glowing");
}
