// The days in a row on which the player has finished a daily deal.
/** @import {Shapes} from "../types.js" */
import { call, useLatest } from "./api.js";
import { mine } from "./player.js";
import { classes, html } from "./ui.js";
import { date, t, weekday } from "./words.js";

/** @typedef {Shapes["Streak"]} Streak */

export const useStreak = () =>
  useLatest(async () => (mine.me ? call("GET /me/streak") : null), [mine.me?.player]).answer;

/** Local noon on a day that the server has named. @param {string} day */
export const noonOf = (day) => Date.parse(`${day}T12:00`);

/** Shown only if one of the last seven days was played. @param {{streak?: Streak | null}} props */
export function Streak({ streak }) {
  if (!streak?.week.some(({ games }) => games.length)) return null;
  const { days, latest, week } = streak;
  const state = week[week.length - 1].games.length ? "kept" : days ? "open" : "over";
  /** @param {Shapes["Day"]} props */
  const dot = ({ day, games }) => {
    const label = t(games.length ? "streak.played" : "streak.free", { day: date(noonOf(day)) });
    return html`<li key=${day} class=${classes(games.length > 0 && "played")}>
      <span role="img" aria-label=${label}>${weekday(noonOf(day))}</span>
    </li>`;
  };
  return html`<section class="panel streak" aria-label=${t("streak")}>
    <p>
      <b>${t(days ? "streak.days" : "streak.latest", { n: latest })}</b> ${t(`streak.${state}`)}
    </p>
    <ol>
      ${week.map(dot)}
    </ol>
  </section>`;
}
