/** @import {Phrase, State} from "../types.js" */
import { GAMES } from "../games/index.js";
import { changed, html } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** @type {Set<string>} */
const learnt = new Set();
/** The lesson on show, and how many moves the player had made when it came.
 * @type {{name: string, turn: number | null} | undefined} */
let current;

/** Each lesson comes when the game first gives cause, and stays until it is put away or acted on.
 * @param {{state: State, story: Phrase[]}} props */
export function Guide({ state, story }) {
  const { lessons } = GAMES[state.game];
  if (current && (current.turn !== state.turn || state.status === "over")) learnt.add(current.name);
  if (!current || learnt.has(current.name)) {
    const name = Object.keys(lessons).find(
      (each) => !learnt.has(each) && lessons[each](state.view, story),
    );
    current = name ? { name, turn: state.turn } : undefined;
  }
  if (state.status === "over") return html`<div class="lesson"><p>${t("guide.end")}</p></div>`;
  if (!current) return null;
  const { name } = current;
  const putAway = () => {
    learnt.add(name);
    changed();
  };
  return html`<div class="lesson guide" data-lesson=${name}>
    <p role="status">${t(`${state.game}.lesson.${name}`)}</p>
    <button onClick=${putAway}>${t("guide.ok")}</button>
  </div>`;
}
