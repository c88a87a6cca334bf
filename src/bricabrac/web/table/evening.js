// A table and its rematches: their running score, and the way for a spectator to follow them.
/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAnswer } from "../shell/api.js";
import { Opener } from "../shell/controls.js";
import { marks, screenKey } from "../shell/places.js";
import { isCompact } from "../shell/screen.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useEffect, useState } from "../vendor/hooks.js";

const SECONDS_FOR_RESULTS = 8;

/** @typedef {Shapes["Evening"]} Evening */

/** @param {Feed} feed @param {State} state */
export function useEvening(feed, { seat, code, status }) {
  const ask = async () => (code || seat === null ? feed.call("GET /evening") : undefined);
  return useAnswer(ask, [status]).answer;
}

/** Takes a spectator on to the rematch once they have seen the results. A spectator who came
 * without `#watch` follows only a rematch that opens while they are looking.
 * @param {State} state @param {Evening} [evening] */
export function useFollowing({ seat, rematch }, evening) {
  const [first] = useState({ rematch, at: Date.now() });
  const follows = seat === null && evening?.code && (marks().has("watch") || !first.rematch);
  useEffect(() => {
    if (!follows || !rematch) return;
    const next = new URL(`t/${rematch}#watch=${screenKey() ?? ""}`, document.baseURI);
    const wait = first.at + 1000 * SECONDS_FOR_RESULTS - Date.now();
    const timer = setTimeout(() => location.replace(next), wait);
    return () => clearTimeout(timer);
  }, [follows, rematch]);
  return follows;
}

/** On a small screen the running score is one line, and a tap opens all of it.
 * @param {{evening: Evening}} props */
export function RunningScore({ evening }) {
  if (!isCompact()) return html`<${Scores} evening=${evening} />`;
  const line = evening.scores.map(({ name, points }) => html` <bdi>${name}</bdi> <b>${points}</b>`);
  const face = html`<span>${t("evening")}:${line}</span>`;
  return html`<${Opener} title=${t("evening")} look="evening-line" face=${face}>
    ${() => html`<${Scores} evening=${evening} />`}
  <//>`;
}

/** @param {{evening: Evening}} props */
export const Scores = ({ evening: { games, scores } }) =>
  html`<div class="evening">
    <table class="figures">
      <thead>
        <tr>
          <th>${t("evening.after", { n: games })}</th>
          <th>${t("club.wins")}</th>
          <th>${t("evening.points")}</th>
        </tr>
      </thead>
      <tbody>
        ${scores.map(
          ({ name, wins, points }) =>
            html`<tr>
              <th scope="row"><bdi>${name}</bdi></th>
              <td>${wins}</td>
              <td><b>${points}</b></td>
            </tr>`,
        )}
      </tbody>
    </table>
    <p class="aside">${t("evening.how")}</p>
  </div>`;
