/** @import {Course} from "./page.js" */
import { html } from "../shell/ui.js";
import { figure, percent, t } from "../shell/words.js";
import { puzzlesOn } from "./progress.js";

/** @param {string} game @param {string} theme */
export const linkToPuzzles = (game, theme) => `puzzles/${game}#theme=${theme}`;

/** The rules of thumb. @param {{course: Course}} props */
export function Strategy({ course }) {
  const { game, strategy } = course;
  const { rules, par, games } = strategy;
  const margin = Math.ceil(2000 * Math.max(...rules.map((rule) => rule.error))) / 10;
  const most = Math.max(...rules.map((rule) => rule.wins)) - par;
  return html`<p>${t("strategy.lead", { n: rules.length })}</p>
    <ol class="themes">
      ${rules.map(
        ({ theme, wins }) =>
          html`<li class="panel">
            <h2>${t(`${game}.theme.${theme}.title`)}</h2>
            <p>${t(`${game}.theme.${theme}.rule`)}</p>
            <p class="aside evidence" style=${{ "--gain": (wins - par) / most }}>
              ${t("strategy.wins", { wins: percent(wins, 1), par: percent(par) })}
            </p>
            <a class="button" href=${linkToPuzzles(game, theme)}>
              ${t("puzzles.count", { n: puzzlesOn(course, theme).length })}
            </a>
          </li>`,
      )}
    </ol>
    <p class="aside">${t("strategy.method", { games: figure(games), margin })}</p>`;
}
