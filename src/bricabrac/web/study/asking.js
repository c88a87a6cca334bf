// Asking the server about a seat's review.
/** @import {Phrase, Shapes} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
/** @import {PositionRoutes} from "./practice.js" */
import { sleep } from "../shell/ui.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** @typedef {{progress: number, review?: Shapes["Review"]?, refusal?: Phrase}} Status */

/** Asks until the review is made. @param {Feed} feed @param {number} seat @returns {Status} */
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

/** The routes of one decision in a review.
 * @param {Feed} feed @param {{seat: number, line: number}} at @returns {PositionRoutes} */
export const routesOf = (feed, at) => ({
  look: () => feed.call("GET /reviews/{seat}/{line}", { at }),
  preview: (body) => feed.call("POST /reviews/{seat}/{line}/preview", { at, body }),
  judge: (body) => feed.call("POST /reviews/{seat}/{line}/try", { at, body }),
});
