// A game's puzzles: the next puzzle, today's puzzle, and the whole list.
/** @import {Puzzle} from "./progress.js" */
/** @import {Course} from "./page.js" */
import { mark, marks } from "../shell/places.js";
import { html } from "../shell/ui.js";
import { sentence, t } from "../shell/words.js";
import { ByTheme } from "./by-theme.js";
import { chosenTheme, lastAnswered, nextPuzzle, progressIn, seriesOf } from "./progress.js";

/** @param {{course: Course}} props */
export function Puzzles({ course }) {
  const { game, puzzles } = course;
  const [progress, series, next] = [progressIn(game), seriesOf(course), nextPuzzle(course)];
  const solved = series.filter(({ id }) => progress[id] === "solved").length;
  const [theme, today] = [chosenTheme(course), puzzles.find((each) => each.is_todays)];
  const isListed = theme || marks().has("all");
  const about = (/** @type {Puzzle} */ { level, theme }) =>
    `${t(`puzzles.level.${level}`)} · ${sentence({ say: `${game}.theme.${theme}` }, [])}`;
  const open = (/** @type {Puzzle} */ { id }) => mark({ puzzle: id }, true);
  const count = t("puzzles.solved", { n: solved, all: series.length });
  const list = () => mark({ theme: null, all: 1 }, true);

  return html`<p>${t("puzzles.lead")}</p>
    <div class="themes ways-in">
      <section class="panel next-puzzle">
        <h2>${count}</h2>
        <progress aria-label=${count} value=${solved} max=${series.length} />
        ${
          next &&
          html`<p>${reasonFor(course, next)} <span class="aside">${about(next)}</span></p>
            <button class="primary big" onClick=${() => open(next)}>
              ${t(series.some(({ id }) => progress[id]) ? "puzzles.go_on" : "puzzles.start")}
            </button>`
        }
      </section>
      ${
        today &&
        !theme &&
        html`<section class="panel todays-puzzle">
          <h2>${t("puzzles.today")}</h2>
          <p>
            ${t(progress[today.id] === "solved" ? "puzzles.today.solved" : "puzzles.today.lead")}
            ${" "}<span class="aside">${about(today)}</span>
          </p>
          <button onClick=${() => open(today)}>${t("puzzles.today.open")}</button>
        </section>`
      }
    </div>
    ${isListed && html`<${ByTheme} course=${course} />`}
    ${(theme || !isListed) && html`<button onClick=${list}>${t("puzzles.all")}</button>`}`;
}

/** @param {Course} course @param {Puzzle} next */
function reasonFor(course, next) {
  const { last, missed } = lastAnswered(course);
  if (progressIn(course.game)[next.id]) return t("puzzles.why.again");
  if (missed && next.theme === last?.theme) return t("puzzles.why.theme");
  return t(last && !missed && next.level > last.level ? "puzzles.why.harder" : "puzzles.why.new");
}
