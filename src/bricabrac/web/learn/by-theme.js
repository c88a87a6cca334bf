/** @import {Puzzle} from "./progress.js" */
/** @import {Course} from "./page.js" */
import { mark } from "../shell/places.js";
import { classes, html } from "../shell/ui.js";
import { sentence, t } from "../shell/words.js";
import { chosenTheme, numberOf, progressIn, seriesOf, puzzlesOn } from "./progress.js";

/** The puzzles, by theme. @param {{course: Course}} props */
export function ByTheme({ course }) {
  const { game } = course;
  const progress = progressIn(game);
  const chosen = chosenTheme(course);
  const themes = chosen ? [chosen] : course.strategy.rules.map((rule) => rule.theme);
  const series = seriesOf(course);

  /** @param {Puzzle} puzzle */
  const button = (puzzle) => {
    const { id, theme, level } = puzzle;
    const n = numberOf(course, puzzle);
    const name = t(`puzzles.name${progress[id] ? `.${progress[id]}` : ""}`, { n });
    return html`<li key=${id}>
      <button
        class=${classes("puzzle", progress[id], progress[id] === "solved" && "ticked")}
        aria-label="${name}: ${t(`puzzles.level.${level}`)}"
        onClick=${() => mark({ theme, puzzle: id }, true)}
      >
        <span>${n}</span><small>${"●".repeat(level)}</small>
      </button>
    </li>`;
  };
  const row = (/** @type {Puzzle[]} */ puzzles) =>
    html`<ol class="puzzles">
      ${puzzles.map(button)}
    </ol>`;
  const inParts = (/** @type {string} */ theme) => {
    const [ruled, others] = [true, false].map((is) => series.filter((each) => each.by_rule === is));
    return html`<h3>${t(`${game}.theme.${theme}.title`)}</h3>
      <p>${t(`${game}.theme.${theme}.rule`)}</p>
      <p class="aside">${t("puzzles.by_rule")}</p>
      ${row(ruled)} ${others.length > 0 && html`<h3>${t("puzzles.beyond")}</h3>`} ${row(others)}`;
  };
  return html`<div class="themes">
      ${themes.map(
        (theme) =>
          html`<section class="panel" key=${theme}>
            <h2>${sentence({ say: `${game}.theme.${theme}` }, [])}</h2>
            ${chosen ? inParts(theme) : row(puzzlesOn(course, theme))}
          </section>`,
      )}
    </div>
    <p class="aside">${t("puzzles.key")}</p>`;
}
