// A review's first screen.
/** @import {Phrase, Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
/** @import {Status} from "./asking.js" */
import { GAMES } from "../games/index.js";
import { linkToPuzzles } from "../learn/strategy.js";
import { Bar } from "../shell/bar.js";
import { Select } from "../shell/controls.js";
import { mark, returnTo } from "../shell/places.js";
import { Icon, classes, html } from "../shell/ui.js";
import { percent, say, t } from "../shell/words.js";
import { sayTurn } from "../table/hint.js";
import { addressed } from "./addressing.js";
import { Chart } from "./chart.js";
import { verdictOf } from "./grades.js";
import { Keepsakes } from "./keepsakes.js";
import { Lead } from "./lead.js";

/** @typedef {Shapes["Verdict"]} Verdict */
/** @typedef {{feed: Feed, state: State, review: Shapes["Review"]}} Props */

/** @param {Verdict} decision */
const open = (decision, asPuzzle = false) =>
  mark({ line: decision.line - 1, puzzles: asPuzzle ? 1 : null }, true);

/** @param {{feed: Feed, state: State, seat: number, status: Status}} props */
export function Summary({ feed, state, seat, status: { progress, review, refusal } }) {
  const choose = (/** @type {string} */ other) => mark({ review: other, eyes: other, line: 0 });
  const ended = state.view.phase === "over";
  const leave = () => returnTo({ line: null, eyes: null, review: null, puzzles: null });
  return html`<${Bar}
      edition=${state.view.edition}
      menu=${() => html`<${Keepsakes} state=${state} />`}
    />
    <main class="review">
      <div class="review-head">
        <h2>${t("review")}</h2>
        <${Select}
          bare
          label=${t("review.of")}
          value=${seat}
          options=${[...state.players.entries()]}
          onPick=${choose}
        />
      </div>
      ${
        review
          ? html`<${Findings} feed=${feed} state=${state} review=${review} />`
          : html`<div class="panel">
              <p role="status">${refusal ? say(refusal) : t("review.working")}</p>
              <progress value=${progress} aria-label=${t("review.working")} />
            </div>`
      }
      <div class="buttons even">
        <button onClick=${() => mark({ review: null, line: 0 }, true)}>${t("replay")}</button>
        ${ended && html`<button onClick=${leave}>${t("replay.result")}</button>`}
      </div>
    </main>`;
}

/** @param {Props} props */
function Findings(props) {
  const { seat, lesson, decisions, moment, left_out: n } = props.review;
  const leftOut =
    n > 0 && html`<p class="aside">${addressed({ say: "review.left_out", seat, n }, props)}</p>`;
  if (!decisions.length)
    return html`<div class="panel">
      <p>${addressed(lesson, props)}</p>
      ${leftOut}
    </div>`;
  return html`${moment && html`<${Lead} ...${props} moment=${moment} onPick=${open} />`}
    <${Marks} ...${props} />${leftOut}<${Moments} ...${props} /><${Course} ...${props} />`;
}

/** @param {Props} props */
function Marks({ feed, state, review: { accuracy, lesson } }) {
  const { theme } = /** @type {Phrase} */ (lesson);
  return html`<div class="panel marks">
    <p class="accuracy" style=${{ "--accuracy": `${accuracy}%` }}>
      <span>${t("review.accuracy")}</span> <b>${accuracy}</b> <span>${t("review.of_100")}</span>
    </p>
    <div class="takeaway">
      <h3>${t("review.takeaway")}</h3>
      <p>${addressed(lesson, { feed, state })}</p>
      ${
        theme &&
        GAMES[state.game].has_puzzles &&
        html`<a class="button" href=${linkToPuzzles(state.game, theme)}>${t("puzzles.on_this")}</a>`
      }
    </div>
  </div>`;
}

/** The decisions to look at. @param {Props} props */
function Moments({ state, review: { decisions, faulted, praised } }) {
  const row = (/** @type {number} */ place) => {
    const decision = decisions[place];
    return html`<li key=${place}>
      <button class=${classes("moment-row", decision.grade)} onClick=${() => open(decision)}>
        <span
          >${t("round", { n: decision.round })}:${" "}
          ${sayTurn(state.game, decision.about_played, state.players)}</span
        >
        <b>${verdictOf(decision)}</b><${Icon} name="on" />
      </button>
    </li>`;
  };
  return html`<div class="panel moments">
    <h3>${faulted.length ? t("review.costliest") : t("review.flawless")}</h3>
    ${
      faulted.length > 0 &&
      html`<ul>
          ${faulted.map(row)}
        </ul>
        <button class="primary" onClick=${() => open(decisions[faulted[0]], true)}>
          ${t("review.practise", { n: faulted.length })}
        </button>`
    }
    ${
      praised.length > 0 &&
      html`<h3>${t("review.praised")}</h3>
        <ul>
          ${praised.map(row)}
        </ul>`
    }
  </div>`;
}

/** How the game went. @param {Props} props */
function Course({ state, review }) {
  const { decisions } = review;
  return html`<div class="panel course">
    <h3>${t("review.course")}</h3>
    <${Chart} review=${review} onPick=${open} />
    <details>
      <summary>${t("review.table")}</summary>
      <table>
        <thead>
          <tr>
            <th>${t("review.round")}</th>
            <th>${t("review.played")}</th>
            <th>${t("review.chance")}</th>
            <th>${t("review.loss")}</th>
          </tr>
        </thead>
        <tbody>
          ${decisions.map(
            (each) =>
              html`<tr>
                <td>${each.round}</td>
                <td>
                  <button class="plain" onClick=${() => open(each)}>
                    ${sayTurn(state.game, each.about_played, state.players)}
                  </button>
                </td>
                <td>${percent(each.win_chance)}</td>
                <td>${each.mistake ? verdictOf(each) : "–"}</td>
              </tr>`,
          )}
        </tbody>
      </table>
    </details>
    <p class="aside">${t("review.method")}</p>
  </div>`;
}
