// The decision that a review leads with, on the table. A tap anywhere opens it.
/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
/** @import {Finding} from "./position.js" */
import { GAMES } from "../games/index.js";
import { useAnswer } from "../shell/api.js";
import { Pending } from "../shell/controls.js";
import { screenOf } from "../shell/screen.js";
import { Icon, html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useMemo } from "../vendor/hooks.js";
import { addressed } from "./addressing.js";
import { routesOf } from "./asking.js";
import { Legend } from "./legend.js";
import { Practice } from "./practice.js";

/** @param {Shapes["Verdict"]} verdict @returns {Finding["turns"]} */
const turnsOf = ({ about_played: played, about_best: best, about_tempting: tempting }) =>
  tempting
    ? [
        { kind: "better", label: t("review.played"), advice: played },
        { kind: "worse", label: t("review.weaker"), advice: tempting },
      ]
    : [
        { kind: "worse", label: t("review.played"), advice: played },
        { kind: "better", label: t("review.better"), advice: best },
      ];

/** @param {{feed: Feed, state: State, review: Shapes["Review"], moment: Shapes["Moment"],
 *   onPick: (decision: Shapes["Verdict"]) => void}} props */
export function Lead({ feed, state, review, moment, onPick }) {
  const decision = review.decisions[moment.place];
  const turns = turnsOf(decision);
  const routes = routesOf(feed, { seat: review.seat, line: decision.line });
  const { answer: position, refusal } = useAnswer(routes.look, []);
  const practice = useMemo(() => {
    const marks = Object.fromEntries(turns.map((each) => [each.kind, each.advice.moves]));
    const view = position && { ...position.view, players: state.players };
    return position && view && new Practice({ ...position, view }, routes, marks);
  }, [position]);
  const table = practice
    ? html`<${Marked} state=${state} practice=${practice} />`
    : html`<${Pending} refusal=${refusal} />`;
  return html`<div class="panel lead">
    <div class="review-head">
      <h3>${say(moment.title)}</h3>
      <button onClick=${() => onPick(decision)}>
        ${t("review.moment.open")}<${Icon} name="on" />
      </button>
    </div>
    <p>${addressed(moment.text, { feed, state })}</p>
    <div class="still decision ${screenOf(state.game)}" inert>${table}</div>
    <${Legend} game=${state.game} names=${state.players} turns=${turns} />
  </div>`;
}

/** @param {{state: State, practice: Practice}} props */
function Marked({ state, practice: { shown, turn } }) {
  const { Board, Choices } = GAMES[state.game];
  const seats = state.seats.map(({ bot }) => ({ bot }));
  const { view, story } = /** @type {any} */ (shown);
  return html`<div class="board scene">
      <${Board} view=${view} seats=${seats} story=${story} recent=${[]} turn=${turn} />
    </div>
    <div class="dock marked"><${Choices} view=${view} turn=${turn} /></div>`;
}
