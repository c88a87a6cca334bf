// Two games of one deal, side by side.
/** @import {Shapes} from "../types.js" */
import { useAnswer } from "../shell/api.js";
import { Pending } from "../shell/controls.js";
import { Icon, classes, html, upTo } from "../shell/ui.js";
import { say, signed, t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";
import { framesOf, roundsOf } from "./rounds.js";

/** @typedef {Shapes["Frame"]} Frame */

/** @param {{results: Shapes["DealResult"][], seat: number}} props */
export function Comparison({ results, seat }) {
  const { answer: games, refusal } = useAnswer(() => Promise.all(results.map(framesOf)), []);
  const [chosen, choose] = useState(0);
  if (!games) return html`<${Pending} refusal=${refusal} />`;
  const sides = games.map((frames) => roundsOf(frames, seat));
  const rounds = Math.max(...sides.map((each) => each.length));
  const fork = games[0].findIndex((frame, i) => differs(frame, games[1][i]));
  const forkRound = games[0][Math.max(0, fork - 1)].view.round;
  const shown = chosen || forkRound;

  /** @param {Shapes["DealResult"]} result @param {number} side */
  const column = ({ name, table }, side) => {
    const names = table.seats.map((each, place) => (place === seat ? name : (each.name ?? "")));
    const round = sides[side].at(shown - 1);
    if (!round) return html`<p class="aside">${t("compare.over", { name })}</p>`;
    return html`<div>
      <h4><bdi>${name}</bdi></h4>
      <ul>
        ${round.deeds.map((said) => html`<li>${say(said, names)}</li>`)}
      </ul>
      <a class="button" href="t/${table.table}#line=${round.line}&eyes=${seat}">${t("replay")}</a>
    </div>`;
  };
  /** @param {string} icon @param {string} label @param {number} to */
  const step = (icon, label, to) =>
    html`<button
      class="repeats"
      aria-label=${t(label)}
      aria-disabled=${to < 1 || to > rounds}
      onClick=${() => choose(Math.min(Math.max(to, 1), rounds))}
    >
      <${Icon} name=${icon} />
    </button>`;
  const row = (/** @type {number} */ before) =>
    html`<tr class=${classes(before + 1 === shown && "own")}>
      <th scope="row">${before + 1}</th>
      ${sides
        .map((each) => each.at(before))
        .map((round) => html`<td>${round ? `${round.score} (${signed(round.lead)})` : "–"}</td>`)}
    </tr>`;

  return html`<p>${fork < 0 ? t("compare.same") : t("compare.fork", { n: forkRound })}</p>
    <div class="round-steps">
      ${step("back", "compare.earlier", shown - 1)}
      <h3 aria-live="polite">${t("compare.round", { n: shown })}</h3>
      ${step("on", "compare.later", shown + 1)}
    </div>
    <div class="two-games">${results.map(column)}</div>
    <table class="side-by-side">
      <caption>
        ${t("compare.rounds")}
      </caption>
      <thead>
        <tr>
          <th>${t("review.round")}</th>
          ${results.map(({ name }) => html`<th><bdi>${name}</bdi></th>`)}
        </tr>
      </thead>
      <tbody>
        ${upTo(rounds).map(row)}
      </tbody>
    </table>`;
}

/** Whether two frames differ in what everyone could see.
 * @param {Frame} one @param {Frame | undefined} other */
const differs = (one, other) => JSON.stringify(one.view) !== JSON.stringify(other?.view);
