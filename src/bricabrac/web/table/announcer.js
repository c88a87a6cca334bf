/** @import {Phrase} from "../types.js" */
import { html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";

const KEPT = 60;

/** For screen readers. Lines are added, since a line that is replaced too soon is never read out.
 * @param {{told: Phrase[], names: string[]}} props */
export function Announcer({ told, names }) {
  const first = Math.max(0, told.length - KEPT);
  const line = (/** @type {Phrase} */ said, /** @type {number} */ place) =>
    html`<p key=${first + place}>${say(said, names)} ${said.by && t(`by.${said.by}`)}</p>`;
  return html`<div class="unseen" role="log" aria-live="polite" aria-relevant="additions">
    ${told.slice(first).map(line)}
  </div>`;
}
