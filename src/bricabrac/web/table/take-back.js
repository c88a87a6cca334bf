/** @import {Feed} from "./feed.js" */
import { AskFirst, Errand } from "../shell/controls.js";
import { isCompact } from "../shell/screen.js";
import { play } from "../shell/sound.js";
import { Icon, html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useRef } from "../vendor/hooks.js";
import { clearAir } from "./air.js";

const REWIND = [{ hz: 620, glide: 330, seconds: 0.18, volume: 0.6 }];

/** The button reads the latest state, so it works while the page is still catching up.
 * @param {{feed: Feed}} props */
export function TakeBack({ feed }) {
  const isPossible = feed.latest?.can_take_back;
  // The button stays when nothing is left to take back, or a further tap would hit its neighbour.
  const isShown = (useRef(false).current ||= Boolean(isPossible));
  if (!isShown) return null;
  const takeBack = async () => {
    const body = { turn: feed.latest?.turn ?? 0 };
    if (!(await feed.ask("POST /take-back", { body }))) return;
    clearAir();
    play(REWIND);
  };
  const title = t("take_back");
  const face = html`<${Icon} name="undo" /><span class=${isCompact() && "unseen"}>${title}</span>`;
  if (!isPossible) return html`<button class="take-back" disabled>${face}</button>`;
  return feed.latest?.unrated
    ? html`<${Errand} look="take-back" run=${takeBack}>${face}<//>`
    : html`<${AskFirst}
        title=${title}
        look="take-back"
        face=${face}
        question=${t("take_back.unrates")}
        answers=${[t("take_back.no"), t("take_back.yes")]}
        onYes=${takeBack}
      />`;
}
