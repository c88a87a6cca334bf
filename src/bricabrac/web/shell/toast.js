/** @import {Phrase} from "../types.js" */
import { Refusal, call, persist } from "./api.js";
import { Icon, changed, html, sleep } from "./ui.js";
import { say, t } from "./words.js";

const SECONDS_TO_READ = 4;

/** @type {{phrase: Phrase, names?: string[]} | null} */
let toast = null;

/** @param {Phrase | null} phrase @param {string[]} [names] */
export function notify(phrase, names) {
  toast = phrase && { phrase, names };
  changed();
}

/** Do something, and tell the player if it is refused.
 * @template T @param {() => Promise<T>} action @param {string[]} [names] */
export async function attempt(action, names) {
  notify(null);
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(error.phrase, names);
    if (!error.status) withdrawOnceOnline();
  }
}

async function withdrawOnceOnline() {
  const warning = toast;
  await sleep(SECONDS_TO_READ);
  await persist(() => call("GET /health"), { wanted: () => toast === warning }).catch(() => {});
  if (toast === warning) notify(null);
}

/** An open sheet covers the page, so it shows the toast too. */
export function Toast() {
  return html`<div role="alert">
    ${
      toast &&
      html`<div class="toast">
        <p>${say(toast.phrase, toast.names)}</p>
        <button class="plain" aria-label=${t("close")} onClick=${() => notify(null)}>
          <${Icon} name="close" />
        </button>
      </div>`
    }
  </div>`;
}
