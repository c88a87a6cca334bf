// When seats share a device, a curtain hides their secrets. A tap lifts it for one seat, until that
// seat's next move.
/** @import {Feed} from "./feed.js" */
import { Opener } from "../shell/controls.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** `open` is the feed whose secrets may show. @param {Feed[]} feeds */
export function useCurtain(feeds) {
  const [lifted, setLifted] = useState(/** @type {{feed: Feed, serial: number} | null} */ (null));
  const shared = feeds[0].isShared;
  const peeking = feeds.find((feed) => feed === lifted?.feed && feed.turn.serial === lifted.serial);
  return {
    shared,
    open: shared ? peeking : feeds[0],
    lift: (/** @type {Feed | null} */ feed) =>
      setLifted(feed && { feed, serial: feed.turn.serial }),
  };
}

/** Only the seat that is due opens with one tap. Its button lies away from the confirm button.
 * @param {{feeds: Feed[], due?: Feed, lift: (feed: Feed) => void}} props */
export function Curtain({ feeds, due, lift }) {
  const lifter = (/** @type {Feed} */ feed) =>
    html`<button
      key=${feed.token}
      class=${feed === due ? "primary" : ""}
      onClick=${() => lift(feed)}
    >
      ${t("curtain.lift", { seat: feed.shown?.seat }, feed.shown?.players)}
    </button>`;
  const others = feeds.filter((feed) => feed !== due);
  return html`<div class="curtain">
    ${due && lifter(due)}
    ${
      others.length > 0 &&
      html`<${Opener} title=${t(due ? "curtain.other" : "curtain.peek")}>
        ${() => others.map(lifter)}
      <//>`
    }
  </div>`;
}
