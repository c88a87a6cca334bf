/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { screenKey } from "../shell/places.js";
import { pace } from "../shell/preferences.js";
import { bell, play } from "../shell/sound.js";
import { Icon, classes, html, upTo } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { RunningScore, useEvening, useFollowing } from "./evening.js";
import { pictured } from "./last-move.js";
import { sayLesson } from "./lesson.js";
import { NextSteps, suggestionAt } from "./next-steps.js";
import { Counter } from "./parts.js";
import { RatingChange } from "./rating.js";
import { RungAdvice } from "./rung.js";
import { bestGain, headline, ranking, reasons } from "./verdict.js";

const COUNTING = 1.3; // seconds until the best score is counted up; all scores rise at one rate
const TICK = { hz: 900, seconds: 0.04, volume: 0.3 };
const WON = [523, 659, 784, 1047].flatMap((hz, note) => bell(hz, 0.1 * note, 0.9, 0.7));
const OVER = [392, 494, 587].flatMap((hz, note) => bell(hz, 0.05 * note, 0.9, 0.45));

/** @param {boolean} cheering */
function playEnding(cheering) {
  const seconds = COUNTING * pace();
  if (seconds) for (const tick of upTo(10)) play([TICK], (seconds * tick) / 10);
  play(cheering ? WON : OVER, seconds);
}

/** @param {{feeds: Feed[], state: State}} props */
export function Results({ feeds, state }) {
  const game = GAMES[state.game];
  const { view, seat, abandoned } = state;
  const me = feeds.length === 1 ? seat : null;
  const isFinished = view.phase === "over";
  const cheering = isFinished && (me === null || state.places?.[me] === 1);
  const hasSeenTheEnd = isFinished && feeds[0].news.length > 0;
  const suggestion = suggestionAt({ feeds, state });
  const isRatable = seat !== null && !state.first_game;
  const evening = useEvening(feeds[0], state);
  const follows = useFollowing(state, evening);
  const hasScore = evening && evening.games > 1;
  const best = !abandoned.length && !hasScore && bestGain(feeds[0].story, game.scoring, me);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    if (hasSeenTheEnd) playEnding(cheering);
  }, []);
  const looks = [cheering && "cheering", hasSeenTheEnd && "counting", follows && "from-afar"];
  return html`<section
    class=${classes("results scene", ...looks)}
    style=${{ "--counting": `${COUNTING * pace()}s` }}
    aria-labelledby="headline"
  >
    <div class="flourish" aria-hidden="true"><${game.Cover} /></div>
    <div class="panel">
      <div class="summing-up">
        <h2 id="headline" ref=${heading} tabindex="-1">
          ${cheering && html`<${Icon} name="crown" /> `}${headline(state, me)}
        </h2>
        <p>${state.first_game ? sayLesson(state, "end") : reasons(state, me).join(" ")}</p>
        ${
          best &&
          !state.first_game &&
          !suggestion &&
          !state.rung &&
          html`<p class="aside">
            ${pictured(
              state.game,
              { ...best, say: `${game.scoring}.${me === null ? "best" : "own_best"}` },
              view.players,
            )}
          </p>`
        }
        ${isRatable && html`<${RatingChange} feed=${feeds[0]} state=${state} />`}
      </div>
      <${Scores} state=${state} me=${me} />
      ${suggestion && html`<p class="aside suggestion">${say(suggestion.said)}</p>`}
      ${state.rung && seat !== null && html`<${RungAdvice} feed=${feeds[0]} state=${state} />`}
      ${hasScore && html`<${RunningScore} evening=${evening} />`}
      ${follows && html`<p class="aside suggestion">${t("screen.follows")}</p>`}
      ${!screenKey() && html`<${NextSteps} feeds=${feeds} state=${state} />`}
    </div>
  </section>`;
}

/** @param {{state: State, me: number | null}} props */
function Scores({ state, me }) {
  const { game, view, breakdown, places } = state;
  const { scores, players } = view;
  const parts = breakdown ?? players.map(() => ({}));
  const row = (/** @type {number} */ seat) =>
    html`<tr
      class=${classes(`seat-${seat}`, seat === me && "own")}
      style=${{ "--share": scores[seat] / Math.max(1, ...scores) }}
    >
      <th scope="row">
        <span class="name">${places?.[seat]}. <bdi>${players[seat]}</bdi></span>
      </th>
      ${Object.values(parts[seat]).map((value) => html`<td>${value}</td>`)}
      <td>
        <b><${Counter} n=${scores[seat]} /></b>
      </td>
    </tr>`;
  return html`<table>
    <thead>
      <tr>
        <th>${t("results.player")}</th>
        ${Object.keys(parts[0]).map((part) => html`<th>${t(`${game}.part.${part}`)}</th>`)}
        <th>${t("results.total")}</th>
      </tr>
    </thead>
    <tbody>
      ${ranking(state).map(row)}
    </tbody>
  </table>`;
}
