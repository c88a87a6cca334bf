// One decision on the table itself, with its reason, and the chance to do better.
/** @import {Advice, Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { GAMES } from "../games/index.js";
import { useAnswer } from "../shell/api.js";
import { Bar } from "../shell/bar.js";
import { mark, marks, returnTo } from "../shell/places.js";
import { isCompact, screenOf } from "../shell/screen.js";
import { Icon, classes, html } from "../shell/ui.js";
import { percent, say, sentence, t } from "../shell/words.js";
import { Board, Progress } from "../table/board.js";
import { TurnAdvice, sayMove, sayTurn } from "../table/hint.js";
import { Details } from "../table/parts.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import { gradeOf, isFault, verdictOf } from "./grades.js";
import { Keepsakes } from "./keepsakes.js";
import { Practice } from "./practice.js";

/** @typedef {Shapes["Verdict"]} Verdict */
/** @typedef {{feed: Feed, state: State, seat: number, review: Shapes["Review"],
 *   decision: Verdict}} Props */
/** Two turns side by side, and what is said of them.
 * @typedef {{look: string, title: string, text: string,
 *   turns: {kind: "better" | "worse", label: string, advice: Advice}[]}} Finding */

/** @type {import("../types.js").Phrase[]} */
const NO_NEWS = [];

/** @param {Verdict} verdict @param {string[]} names @param {string} label @returns {Finding} */
function findingOf(verdict, names, label) {
  const { reason, about_played: played, about_best: best, about_tempting: tempting } = verdict;
  const grade = gradeOf(verdict);
  const name = t(`review.grade.${grade}`);
  const title = verdict.mistake || verdict.gain ? `${name}, ${verdictOf(verdict)}.` : `${name}.`;
  if (isFault(verdict)) {
    const why = reason ? t("review.with_better", { why: reason }, names) : "";
    const text = verdict.mistake ? why : `${why} ${t("review.slip")}`;
    const better = { kind: "better", label: t("review.better"), advice: best };
    const turns = [{ kind: "worse", label, advice: played }, better];
    return /** @type {Finding} */ ({ look: grade, title, text, turns });
  }
  const weaker = tempting ? [{ kind: "worse", label: t("review.weaker"), advice: tempting }] : [];
  const turns = [{ kind: "better", label, advice: played }, ...weaker];
  const text = reason ? sentence(reason, names) : t("review.no_gap");
  return /** @type {Finding} */ ({ look: grade, title, text, turns });
}

/** The best turn is held against the one that was played then, whose reason it has.
 * @param {Verdict} tried @param {Verdict} then @param {string[]} names @returns {Finding} */
function findingOfTry(tried, then, names) {
  const finding = findingOf(tried, names, t("review.tried"));
  if (isFault(tried) || !isFault(then)) return finding;
  const own = finding.turns[0];
  if (String(tried.played.toSorted()) !== String(then.best.toSorted()))
    return { ...finding, look: "strong", title: t("review.as_good") };
  const [played] = findingOf(then, names, t("review.played")).turns;
  const text = then.reason ? sentence(then.reason, names) : finding.text;
  return { look: "strong", title: t("review.found"), text, turns: [own, played] };
}

/** @param {Props} props */
export function Decision(props) {
  const { feed, state, seat, decision } = props;
  /** @type {Feed["call"]} */
  const ask = (method, path, body) =>
    feed.call(method, `/reviews/${seat}/${decision.line}${path}`, body);
  const { answer, refusal } = useAnswer(() => ask("GET", ""), []);
  return html`<div class="decision ${screenOf(state.game)}">
    <${Bar} edition=${state.view.edition} menu=${() => html`<${Keepsakes} state=${state} />`}>
      ${answer && isCompact() && html`<${Progress} view=${answer.view} />`}
    <//>
    ${
      answer
        ? html`<${Position} ...${props} position=${answer} ask=${ask} />`
        : html`<main class="lone panel">
            <p role="status">${refusal ? say(refusal.phrase) : t("connecting")}</p>
          </main>`
    }
  </div>`;
}

/** @param {Props & {position: Shapes["Position"], ask: Feed["call"]}} props */
function Position({ state, seat, review, decision, position, ask }) {
  const { players } = state;
  const game = GAMES[state.game];
  const fresh = () => new Practice(state, position, ask, null);
  const [attempt, setAttempt] = useState(() => (marks().has("puzzles") ? fresh() : null));
  const tried = attempt?.verdict;
  const finding = tried
    ? findingOfTry(tried, decision, players)
    : attempt
      ? null
      : findingOf(decision, players, t("review.played"));
  const { turn } = useMemo(() => {
    const moves = Object.fromEntries(
      finding?.turns.map((each) => [each.kind, each.advice.moves]) ?? [],
    );
    return attempt && !tried ? attempt : new Practice(state, position, ask, moves);
  }, [attempt, tried]);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), [attempt, tried]);

  const view = { ...position.view, players };
  const seats = state.seats.map((each) => ({ ...each, stand_in: false, away_since: null }));
  const place = review.decisions.indexOf(decision);
  const series = review.praised.includes(place) ? review.praised : review.faulted;
  const next = series.includes(place) ? series[series.indexOf(place) + 1] : undefined;
  const back = () => returnTo({ line: 0, puzzles: null });
  const goOn = () =>
    next === undefined ? back() : mark({ line: review.decisions[next].line - 1 });
  const count = series.includes(place) && `${series.indexOf(place) + 1}/${series.length}`;
  const solved = finding && (tried ? !isFault(tried) : !isFault(decision));
  const more = () =>
    html`<${More} state=${state} seat=${seat} decision=${decision} finding=${finding} />`;

  return html`<main class="table">
    <div class=${classes("finding", finding?.look)}>
      <h2 ref=${heading} tabindex="-1">
        ${count && html`<span class="tag">${count}</span> `}
        <b>${finding?.title ?? t(isFault(decision) ? "review.find" : "review.own_choice")}</b>${" "}
        ${finding?.text ?? (turn.sent ? t("review.judging") : say(game.task(view)))}
      </h2>
      ${
        finding &&
        isCompact() &&
        html`<${Icon} name="on" /><${Details} title=${t("review.more")}>${more}<//>`
      }
    </div>
    <${Board} view=${view} seats=${seats} story=${position.story} turn=${turn} news=${NO_NEWS} />
    <section
      class=${classes("dock", finding && "marked")}
      aria-label=${t("review")}
      data-active=${!finding && turn.active}
      data-phase=${view.phase}
      aria-busy=${turn.active && !turn.settled}
    >
      <ul class="prompt legend">
        ${finding?.turns.map(
          ({ kind, label, advice }) =>
            html`<li>
              <span class="turn-mark ${kind}" aria-hidden="true" />
              <span><b>${label}:</b> ${sayTurn(state.game, advice, players)}</span>
              <b>${percent(advice.win_chance)}</b>
            </li>`,
        )}
      </ul>
      <div class="tools">
        <button aria-label=${t("review.back")} onClick=${back}><${Icon} name="back" /></button>
        ${
          finding
            ? html`<button
                  key="again"
                  class=${solved || "primary"}
                  onClick=${() => setAttempt(fresh())}
                >
                  ${t("review.again")}
                </button>
                <button key="next" class=${solved && "primary"} onClick=${goOn}>
                  ${t(next === undefined ? "review.finish" : "review.next")}
                </button>`
            : html`<button
                key="show"
                aria-label=${t("review.show")}
                onClick=${() => setAttempt(null)}
              >
                <${Icon} name="bulb" />
              </button>`
        }
      </div>
      <${game.Choices} view=${view} turn=${turn} />
    </section>
    ${!isCompact() && html`<section class="panel more">${finding && more()}</section>`}
  </main>`;
}

/** @param {{state: State, seat: number, decision: Verdict, finding: Finding}} props */
function More({ state: { game, players }, seat, decision, finding }) {
  const { fate } = GAMES[game];
  const replay = () => mark({ review: null, puzzles: null, eyes: seat }, true);
  return html`${finding.turns.map(
      ({ label, advice }) =>
        html`<${TurnAdvice} game=${game} names=${players} advice=${advice} label=${label} />`,
    )}
    ${
      decision.hindsight &&
      html`<table>
        <caption>
          ${t("review.hindsight")}
        </caption>
        <thead>
          <tr>
            <th>${t("review.card")}</th>
            <th>${t("review.likely")}</th>
            <th>${t("review.real")}</th>
          </tr>
        </thead>
        <tbody>
          ${decision.hindsight.map(
            (fared) =>
              html`<tr>
                <th scope="row">${sayMove(game, fared.move)}</th>
                <td>${percent(fared.expected)}</td>
                <td>${percent(fared.win_chance)} ${fate?.(fared.story, seat)}</td>
              </tr>`,
          )}
        </tbody>
      </table>`
    }
    ${decision.reason && html`<p class="aside">${t("review.averages")}</p>`}
    <button onClick=${replay}>${t("review.in_replay")}</button>`;
}
