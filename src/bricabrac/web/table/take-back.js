/** @import {Feed} from "./feed.js" */
import { AskFirst, Errand } from "../shell/controls.js";
import { isCompact } from "../shell/screen.js";
import { play } from "../shell/sound.js";
import { Icon, html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { clearAir } from "./air.js";

const REWIND = [{ hz: 620, glide: 330, seconds: 0.18, volume: 0.6 }];

/** It goes by the latest state, so it works while the page is still catching up.
 * @param {{feed: Feed}} props */
export function TakeBack({ feed }) {
  if (!feed.latest?.can_take_back) return null;
  const takeBack = async () => {
    const body = { turn: feed.latest?.turn ?? 0 };
    if (!(await feed.ask("POST /take-back", { body }))) return;
    clearAir();
    play(REWIND);
  };
  const title = t("take_back");
  const face = html`<${Icon} name="undo" /><span class=${isCompact() && "unseen"}>${title}</span>`;
  return feed.latest.unrated
    ? html`<${Errand} look="take-back" run=${takeBack}>${face}<//>`
    : html`<${AskFirst}
        title=${title}
        look="take-back"
        face=${face}
        question=${t("take_back.unrates")}
        onYes=${takeBack}
      />`;
}
