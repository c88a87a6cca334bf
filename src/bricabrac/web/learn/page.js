// The pages for learning a game: its rules of thumb, and its puzzles.
/** @import {Markup, Shapes} from "../types.js" */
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
  const title = GAMES[game]?.title ?? "Bricabrac";
  useTitle(`${title} · ${t(part)}`);
  if (!answer) return html`<${Lone} refusal=${refusal?.phrase} />`;

  /** @type {Course} */
  const course = { game, strategy: answer[0], puzzles: answer[1] };
  if (part === "puzzles") return html`<${Practice} course=${course} />`;
  return html`<${Tabs} game=${game} part=${part}><${Strategy} course=${course} /><//>`;
}

/** The puzzles, once the player's answers are known. @param {{course: Course}} props */
function Practice({ course }) {
  const catchUp = async () => {
    if (mine.me) await exchangeAnswers(course.game);
    return hasArrived;
  };
  const { answer: knowsAnswers, refusal } = useLatest(catchUp, [hasArrived]);
  if (!knowsAnswers) return html`<${Lone} refusal=${refusal?.phrase} />`;
  const id = marks().get("puzzle");
  const puzzle = course.puzzles.find((each) => each.id === id);
  if (puzzle) return html`<${Puzzle} key=${id} course=${course} puzzle=${puzzle} />`;
  return html`<${Tabs} game=${course.game} part="puzzles">
    ${id && html`<p class="callout" role="alert">${t("error.no_puzzle")}</p>`}
    <${Puzzles} course=${course} />
  <//>`;
}

/** @param {{game: string, part: string, children: Markup}} props */
function Tabs({ game, part, children }) {
  const { title, editions } = GAMES[game];
  const tab = (/** @type {string} */ each) =>
    html`<a class="button" href="${each}/${game}" aria-current=${each === part ? "page" : undefined}
      >${t(each)}</a
    >`;
  return html`<${Bar} edition=${editions.find((each) => each.name === "standard")} />
    <main class="learn">
      <nav class="buttons even" aria-label=${title}>${PARTS.map(tab)}</nav>
      <${Compiling} />
      ${children}
    </main>`;
}
