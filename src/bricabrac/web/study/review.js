// A seat's review: its summary, or with a decision's line in the address, that decision.
/** @import {Phrase, Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { GAMES } from "../games/index.js";
import { marks } from "../shell/places.js";
import { html, sleep, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { Decision } from "./decision.js";
import { Summary } from "./summary.js";

/** @typedef {{progress: number, review?: Shapes["Review"]?, refusal?: Phrase}} Status */

/** @param {Feed} feed @param {number} seat @returns {Status} */
export function useReview(feed, seat) {
  const [status, setStatus] = useState({ progress: 0 });
  useEffect(() => {
    let wanted = true;
    (async () => {
      while (wanted) {
        /** @type {Status} */
        const answer = await feed
          .call("POST /reviews/{seat}", { at: { seat } })
          .catch((error) => ({ progress: 0, refusal: error.phrase }));
        setStatus(answer);
        if (answer.review) return;
        await sleep(answer.refusal ? 3 : 0.4);
      }
    })();
    return () => void (wanted = false);
  }, []);
  return status;
}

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
