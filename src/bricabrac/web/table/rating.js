// What a game does to a rating, or why it does nothing.
/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAnswer } from "../shell/api.js";
import { html, sleep } from "../shell/ui.js";
import { signed, t } from "../shell/words.js";
import { isAlone } from "./company.js";

/** Says whether the game is rated. Empty where nobody would expect a rating.
 * @param {State} state */
export function ratedLine({ club, unrated, unearned, seat }) {
  if (unrated === "lesson" || (seat === null && !club)) return "";
  if (unrated) return t(`unrated.${unrated}`);
  const why = seat !== null && unearned[seat];
  return t(why ? `unearned.${why}` : club ? "rated.club" : "rated.own");
}

/** What to ask before a bot plays a seat. @param {State} state @param {number} seat */
export const standInQuestion = (state, seat) =>
  `${t("seat.hand_over_ask", { seat }, state.players)} ${priceOfStandIn(state, seat)}`;

/** @param {State} state @param {number} seat */
function priceOfStandIn(state, seat) {
  if (seat === state.seat && (isAlone(state) || state.club)) return t("seat.hand_over_last");
  return state.unrated ? "" : t("seat.hand_over_no_gain");
}

/** @param {{feed: Feed, state: State}} props */
export function RatingChange({ feed, state }) {
  const { seat, club, unrated, unearned } = state;
  const counted = async () => {
    for (let answer; !unrated; await sleep(0.5))
      if ((answer = await feed.call("GET /ratings")).counted) return answer.changes;
    return [];
  };
  const changes = useAnswer(counted, [unrated]).answer;
  const own = changes?.find((each) => each.seat === seat);
  const moved = own && { rating: own.rating, change: signed(own.change) };
  // The results have already said that a seat was handed over.
  const isLimited = seat !== null && unearned[seat] && unearned[seat] !== "handed_over";
  const why = unrated || isLimited ? ratedLine(state) : "";
  const told = moved ? html`<b>${t(club ? "rating.club" : "rating.own", moved)}</b> ${why}` : why;
  return html`<p class="aside rating-change" role="status">
    ${changes ? told || t("rating.no_player") : t("rating.counting")}
  </p>`;
}
