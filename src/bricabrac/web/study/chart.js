/** @import {Shapes} from "../types.js" */
import { html } from "../shell/ui.js";
import { percent, t } from "../shell/words.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [40, 352, 8, 128];

/** The win chance after each decision. Screen readers and keyboards use the table beside it.
 * @param {{review: Shapes["Review"], onPick: (decision: Shapes["Verdict"]) => void}} props */
export function Chart({ review: { decisions, par, result, left_out: leftOut }, onPick }) {
  const chances = [
    leftOut ? decisions[0].about_best.win_chance : par, // a branch does not begin at par
    ...decisions.map((each) => each.win_chance),
    ...(result === null ? [] : [result]),
  ];
  const step = (RIGHT - LEFT) / Math.max(1, chances.length - 1);
  const x = (/** @type {number} */ place) => LEFT + place * step;
  const y = (/** @type {number} */ chance) => BOTTOM - chance * (BOTTOM - TOP);
  const line = chances.map((chance, place) => `${x(place)} ${y(chance)}`).join("L");
  return html`<svg class="chart" viewBox="0 0 360 148" role="img" aria-label=${t("review.chart")}>
    ${[0, 0.5, 1].map(
      (level) =>
        html`<path class="grid" d="M${LEFT} ${y(level)}H${RIGHT}" /><text
            x=${LEFT - 5}
            y=${y(level) + 4}
            text-anchor="end"
            >${percent(level)}</text
          >`,
    )}
    <path class="area" d="M${LEFT} ${BOTTOM}L${line}V${BOTTOM}z" />
    <path class="curve" d="M${line}" />
    ${decisions.map(
      (decision, i) =>
        html`<g onClick=${() => onPick(decision)}>
          <rect x=${x(i + 0.5)} y=${TOP} width=${step} height=${BOTTOM - TOP} />
          ${decision.mistake && html`<circle cx=${x(i + 1)} cy=${y(decision.win_chance)} r="4" />`}
          ${
            decision.round !== decisions[i - 1]?.round &&
            html`<text x=${x(i + 1)} y="143" text-anchor="middle">${decision.round}</text>`
          }
        </g>`,
    )}
  </svg>`;
}
