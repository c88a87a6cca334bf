// One decision of a review, with its reason, and the chance to do better.
/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
/** @import {Exercise, Finding} from "./position.js" */
import { GAMES } from "../games/index.js";
import { mark, marks, returnTo } from "../shell/places.js";
import { html } from "../shell/ui.js";
import { percent, say, t } from "../shell/words.js";
import { sayMove } from "../table/hint.js";
import { isOwnSeat } from "./addressing.js";
import { routesOf } from "./asking.js";
import { isMistakeOrSlip, verdictOf } from "./grades.js";
import { Keepsakes } from "./keepsakes.js";
import { PositionScreen } from "./position.js";

/** @typedef {Shapes["Verdict"]} Verdict */
/** @typedef {{feed: Feed, state: State, seat: number, review: Shapes["Review"],
 *   decision: Verdict}} Props */

/** @param {Verdict} verdict @param {string[]} names @param {string} label @returns {Finding} */
function findingOf(verdict, names, label) {
  const { reason, about_played: played, about_best: best, about_tempting: tempting } = verdict;
  const { expected, grade, theme } = verdict;
  const name = t(`review.grade.${grade}`);
  const title = verdict.mistake || verdict.gain ? `${name}, ${verdictOf(verdict)}.` : `${name}.`;
  const why = reason ? say(reason, names) : t("review.no_gap");
  if (isMistakeOrSlip(verdict)) {
    const text = verdict.mistake ? why : `${why} ${t("review.slip")}`;
    const clue = theme && t("review.with_better", { why: reason?.cause }, names);
    const better = { kind: "better", label: t("review.better"), advice: best };
    const turns = [{ kind: "worse", label, advice: played }, better];
    return /** @type {Finding} */ ({
      look: grade,
      title,
      text,
      clue,
      settled: false,
      expected,
      turns,
    });
  }
  const weaker = tempting ? [{ kind: "worse", label: t("review.weaker"), advice: tempting }] : [];
  const turns = [{ kind: "better", label, advice: played }, ...weaker];
  return /** @type {Finding} */ ({ look: grade, title, text: why, settled: true, expected, turns });
}

/** What the coach says of a new try. `then` is the verdict on the turn that was really played. A
 * try that finds the best turn is compared with that turn, and gets its figures and its reason
 * from `then`.
 * @param {Verdict} tried @param {Verdict} then @param {string[]} names @returns {Finding} */
function findingOfTry(tried, then, names) {
  const finding = findingOf(tried, names, t("review.tried"));
  if (isMistakeOrSlip(tried) || !isMistakeOrSlip(then)) return finding;
  if (String(tried.played.toSorted()) !== String(then.best.toSorted()))
    return { ...finding, look: "strong", title: t("review.as_good") };
  const [played, best] = findingOf(then, names, t("review.played")).turns;
  const own = { ...best, label: t("review.tried") };
  const text = then.reason ? say(then.reason, names) : finding.text;
  return { ...finding, look: "strong", title: t("review.found"), text, turns: [own, played] };
}

/** @param {Props} props */
export function Decision({ feed, state, seat, review, decision }) {
  const { players } = state;
  const routes = routesOf(feed, { seat, line: decision.line });
  const place = review.decisions.indexOf(decision);
  const series = review.praised.includes(place) ? review.praised : review.faulted;
  const next = series.includes(place) ? series[series.indexOf(place) + 1] : undefined;
  const back = () => returnTo({ line: 0, puzzles: null });
  const answer = findingOf(decision, players, t("review.played"));
  // A reason says "you", so anyone else is told whose place they are in.
  if (decision.reason && !isOwnSeat(seat, { feed, state }))
    answer.text = `${t("review.in_place", { seat }, players)} ${answer.text}`;

  /** @type {Exercise} */
  const exercise = {
    players,
    seats: state.seats.map(({ bot }) => ({ bot })),
    tag: series.includes(place) && `${series.indexOf(place) + 1}/${series.length}`,
    prompt: t(isMistakeOrSlip(decision) ? "review.find" : "review.own_choice"),
    hidden: marks().has("puzzles"),
    answer,
    findingOf: (tried) => findingOfTry(tried, decision, players),
    back: { label: t("review.back"), go: back },
    next:
      next === undefined
        ? { label: t("review.finish"), go: back }
        : { label: t("review.next"), go: () => mark({ line: review.decisions[next].line - 1 }) },
    more: () => html`<${More} game=${state.game} seat=${seat} decision=${decision} />`,
  };
  return html`<${PositionScreen}
    game=${state.game}
    routes=${routes}
    menu=${() => html`<${Keepsakes} state=${state} />`}
    exerciseAt=${() => exercise}
  />`;
}

/** @param {{game: string, seat: number, decision: Verdict}} props */
function More({ game, seat, decision }) {
  const { fate } = GAMES[game];
  const replay = () => mark({ review: null, puzzles: null, eyes: seat }, true);
  return html`${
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
