// What comes with a game to learn from: its rules of thumb, and its puzzles.
/** @import {Shapes} from "../types.js" */
import { GAMES } from "../games/index.js";
import { call, useAnswer, useLatest } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Compiling } from "../shell/compiling.js";
import { marks } from "../shell/places.js";
import { hasArrived, mine } from "../shell/player.js";
import { exchangeAnswers } from "../shell/puzzle-answers.js";
import { html, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { Puzzle } from "./puzzle.js";
import { Puzzles } from "./puzzles.js";
import { Strategy } from "./strategy.js";

/** @typedef {{game: string, puzzles: Shapes["PuzzleRow"][],
 *   strategy: Shapes["Strategy"]}} Course */

const PARTS = ["strategy", "puzzles"];

/** @param {{part: string, game: string}} props */
export function Learn({ part, game }) {
  const at = { game };
  const both = () =>
    Promise.all([call("GET /strategy/{game}", { at }), call("GET /puzzles/{game}", { at })]);
  const { answer, refusal } = useAnswer(both, []);
  const catchUp = async () => {
    if (mine.me) await exchangeAnswers(game);
    return hasArrived;
  };
  const { answer: knowsAnswers } = useLatest(catchUp, [hasArrived]);
  const title = GAMES[game]?.title ?? "Bricabrac";
  useTitle(`${title} · ${t(part)}`);
  if (!answer || !knowsAnswers) return html`<${Lone} refusal=${refusal?.phrase} />`;

  /** @type {Course} */
  const course = { game, strategy: answer[0], puzzles: answer[1] };
  const id = part === "puzzles" && marks().get("puzzle");
  const puzzle = course.puzzles.find((each) => each.id === id);
  if (puzzle) return html`<${Puzzle} key=${id} course=${course} puzzle=${puzzle} />`;
  const edition = GAMES[game].editions.find((each) => each.name === "standard");
  const tab = (/** @type {string} */ each) =>
    html`<a class="button" href="${each}/${game}" aria-current=${each === part ? "page" : undefined}
      >${t(each)}</a
    >`;
  return html`<${Bar} edition=${edition} />
    <main class="learn">
      <nav class="buttons even" aria-label=${title}>${PARTS.map(tab)}</nav>
      <${Compiling} />
      ${id && html`<p class="callout" role="alert">${t("error.no_puzzle")}</p>`}
      <${part === "strategy" ? Strategy : Puzzles} course=${course} />
    </main>`;
}
