// The end of a game on the ladder.
/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { climb, nextRung } from "../shell/climbing.js";
import { Errand } from "../shell/controls.js";
import { mine } from "../shell/player.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { addressed } from "../study/addressing.js";
import { useReview } from "../study/asking.js";

/** The rung to play next: this rung again after a loss, and null at the top.
 * @param {State} state */
function rungAfter({ game, rung, seat, view, first_game: isLesson }) {
  if (isLesson) return nextRung(game);
  const next = (rung ?? 0) + Number(view.winners.includes(seat ?? -1));
  return next <= GAMES[game].rungs.length ? next : null;
}

/** Whether a finished game leads to a table of the ladder. @param {State} state */
export const leadsToLadder = ({ game, rung, seat, first_game: isLesson }) =>
  seat !== null && Boolean(rung || (isLesson && GAMES[game].rungs.length && mine.me));

/** @param {{state: State}} props */
export function NextRung({ state }) {
  const { game, rung, first_game: isLesson } = state;
  const next = rungAfter(state);
  if (!next) return html`<a class="button primary next" href="ladder/${game}">${t("ladder")}</a>`;
  const label = isLesson ? "ladder.begin" : next === rung ? "ladder.retry" : "ladder.on";
  return html`<${Errand} look="primary next" run=${() => climb(game, next)}>
    ${t(label, { n: next })}
  <//>`;
}

/** What is new at the next table, or after a loss the review's takeaway.
 * @param {{feed: Feed, state: State}} props */
export function RungAdvice({ feed, state }) {
  const { game, rung, view } = state;
  const next = rungAfter(state);
  if (next === rung)
    return view.phase === "over" && html`<${Takeaway} feed=${feed} state=${state} />`;
  const told = next ? `${t("ladder.next")} ${t(`${game}.rung.${next}`)}` : t("ladder.top");
  return html`<p class="aside suggestion">${told}</p>`;
}

/** @param {{feed: Feed, state: State}} props */
function Takeaway({ feed, state }) {
  const { review } = useReview(feed, state.seat ?? 0);
  return html`<p class="aside suggestion takeaway" role="status">
    ${review ? addressed(review.lesson, { feed, state }) : t("ladder.reviewing")}
  </p>`;
}
