// A seat's review: the summary, or the decision whose line is in the address.
/** @import {State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { GAMES } from "../games/index.js";
import { marks } from "../shell/places.js";
import { html, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useReview } from "./asking.js";
import { Decision } from "./decision.js";
import { Summary } from "./summary.js";

/** @param {{feed: Feed, state: State, seat: number}} props */
export function Review(props) {
  const { feed, state, seat } = props;
  const status = useReview(feed, seat);
  const { review } = status;
  const here = review?.decisions.find((each) => String(each.line - 1) === marks().get("line"));
  useTitle(`${GAMES[state.game].title} · ${t("review")}`);
  return here
    ? html`<${Decision} key=${here.line} ...${props} review=${review} decision=${here} />`
    : html`<${Summary} ...${props} status=${status} />`;
}
