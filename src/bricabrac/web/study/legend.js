/** @import {Finding} from "./position.js" */
import { html } from "../shell/ui.js";
import { percent, t } from "../shell/words.js";
import { sayTurn } from "../table/hint.js";

/** What the marks on the table stand for.
 * @param {{game: string, names: string[], turns: Finding["turns"]}} props */
export const Legend = ({ game, names, turns }) =>
  html`<ul class="prompt legend">
    ${turns.map(
      ({ kind, label, advice }) =>
        html`<li>
          <span class="turn-mark ${kind}" aria-hidden="true" />
          <span><b>${label}:</b> ${sayTurn(game, advice, names)}</span>
          <b>${t("review.to_win", { chance: percent(advice.win_chance) })}</b>
        </li>`,
    )}
  </ul>`;
