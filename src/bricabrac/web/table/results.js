/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { Errand, Opener } from "../shell/controls.js";
import { mark } from "../shell/places.js";
import { NextTable } from "../shell/rows.js";
import { goToTable, isOwn } from "../shell/seats.js";
import { levelOf, openTable } from "../shell/starting.js";
import { Icon, classes, html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { Challenge } from "./challenge.js";
import { ClubButton } from "./club.js";
import { pictured } from "./last-move.js";
import { sayLesson } from "./lesson.js";
import { RatingChange } from "./rating.js";
import { bestGain, headline, ranking, reasons } from "./verdict.js";

/** @param {{feeds: Feed[], state: State}} props */
export function Results({ feeds, state }) {
  const game = GAMES[state.game];
  const { view, seat, abandoned } = state;
  const me = feeds.length === 1 ? seat : null;
  const isFinished = view.phase === "over";
  const cheering = isFinished && (me === null || state.places?.[me] === 1);
  const canChallenge =
    isFinished &&
    me !== null &&
    isOwn(feeds[0].token ?? "") &&
    !["lesson", "branch"].includes(state.unrated ?? "");
  const isRatable = seat !== null && !state.first_game;
  const best = !abandoned.length && bestGain(feeds[0].story, game.scoring, me);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  const look = (/** @type {number} */ line) => () => mark({ line, eyes: seat ?? "all" }, true);
  const review = () => mark({ line: 0, review: seat ?? 0, eyes: seat ?? 0 }, true);
  return html`<section
    class=${classes("results scene", cheering && "cheering")}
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
      <div class="buttons even">
        <${NextGame} feeds=${feeds} state=${state} />
        ${game.has_coach && html`<button onClick=${review}>${t("review")}</button>`}
        <button onClick=${look(0)}>${t("replay")}</button>
        <button onClick=${look(view.log.length)}>${t("results.table")}</button>
        <${Download} state=${state} />
        ${
          canChallenge &&
          html`<${Opener} title=${t("deal.send")}>
            ${() => html`<${Challenge} feed=${feeds[0]} state=${state} />`}
          <//>`
        }
        <${ClubButton} state=${state} /><${NextTable} />
      </div>
    </div>
  </section>`;
}

/** @param {{state: State, me: number | null}} props */
function Scores({ state, me }) {
  const { game, view, breakdown, places } = state;
  const { scores, players } = view;
  const parts = breakdown ?? players.map(() => ({}));
  const row = (/** @type {number} */ seat) =>
    html`<tr class=${classes(`seat-${seat}`, seat === me && "own")}>
      <th scope="row" style=${{ "--share": scores[seat] / Math.max(1, ...scores) }}>
        <span class="name">${places?.[seat]}. <bdi>${players[seat]}</bdi></span>
      </th>
      ${Object.values(parts[seat]).map((value) => html`<td>${value}</td>`)}
      <td><b>${scores[seat]}</b></td>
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

/** @param {{feeds: Feed[], state: State}} props */
function NextGame({ feeds, state }) {
  const { game, seat, rematch, deal } = state;
  if (deal)
    return html`<a class="button primary next" href="deals/${deal}">${t("deal.results")}</a>`;
  if (seat === null)
    return (
      rematch &&
      html`<a class="button primary next" href="t/${rematch}#watch"
        >${t("results.watch_rematch")}</a
      >`
    );
  const playForReal = () => openTable(game, levelOf(GAMES[game], "easy"));
  if (state.first_game)
    return html`<${Errand} look="primary next" run=${playForReal}>${t("lesson.next")}<//>`;
  const playAgain = async () => {
    const next = await feeds[0].ask("POST /rematch");
    const tokens = feeds.flatMap((feed) => feed.token ?? []);
    if (next) goToTable(next.table, tokens);
  };
  return html`<${Errand} look="primary next" run=${playAgain}>
    ${t(rematch ? "results.join_rematch" : "results.rematch")}
  <//>`;
}

/** @param {{state: State}} props */
export function Download({ state }) {
  return html`<a
    class="button"
    href="api/tables/${state.table}/record"
    download="${state.game}-${state.table.slice(0, 6)}.json"
    >${t("results.download")}</a
  >`;
}
