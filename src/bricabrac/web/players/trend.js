/** @import {Shapes} from "../types.js" */
import { html } from "../shell/ui.js";
import { date, t } from "../shell/words.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [38, 352, 8, 84];

/** A figure from game to game. Its scale runs between multiples of `step`.
 * @param {{label: string, points: Shapes["Point"][], step: number}} props */
export function Trend({ label, points, step }) {
  if (points.length < 2) return null;
  const values = points.map(({ value }) => value);
  const high = step * Math.ceil(Math.max(...values) / step);
  const low = Math.min(high - step, step * Math.floor(Math.min(...values) / step));
  const x = (/** @type {number} */ i) => LEFT + (i * (RIGHT - LEFT)) / (points.length - 1);
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);
  const [first, last] = [points[0], points[points.length - 1]];
  const told = t("history.trend", {
    label,
    n: points.length,
    first: first.value,
    last: last.value,
  });
  return html`<svg class="chart trend" viewBox="0 0 360 104" role="img" aria-label=${told}>
    ${[low, high].map(
      (level) =>
        html`<path class="grid" d="M${LEFT} ${y(level)}H${RIGHT}" />
          <text x=${LEFT - 5} y=${y(level) + 4} text-anchor="end">${level}</text>`,
    )}
    <path class="curve" d="M${values.map((value, i) => `${x(i)} ${y(value)}`).join("L")}" />
    <circle cx=${RIGHT} cy=${y(last.value)} r="4" />
    <text x=${LEFT} y="101">${date(1000 * first.at)}</text>
    <text x=${RIGHT} y="101" text-anchor="end">${date(1000 * last.at)}</text>
  </svg>`;
}
