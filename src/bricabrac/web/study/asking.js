// Asking for a seat's review until it is made.
/** @import {Phrase, Shapes} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { sleep } from "../shell/ui.js";
import { useEffect, useState } from "../vendor/hooks.js";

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
