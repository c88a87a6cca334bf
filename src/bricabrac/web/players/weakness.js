/** @import {Shapes} from "../types.js" */
import { linkToPuzzles } from "../learn/strategy.js";
import { LISTING } from "../shell/listing.js";
import { html } from "../shell/ui.js";
import { percent, t } from "../shell/words.js";

/** The theme that costs a player most, with its rule of thumb.
 * @param {{game: string, weakness: Shapes["Weakness"]}} props */
export function Weakness({ game, weakness }) {
  const { theme, close, games, loss, earlier, later, trend } = weakness;
  const key = `${game}.theme.${theme}`;
  const halves = { earlier: percent(earlier), later: percent(later) };
  return html`<div class="weakness">
    <h3>${t("history.weakness", { topic: { say: key } })}</h3>
    <p>
      ${t("history.weakness.cost", { n: games, loss: percent(loss) })}${" "}
      ${t(`history.weakness.${trend}`, halves)}${" "}
      ${close && t("history.weakness.close", { topic: { say: `${game}.theme.${close}` } })}
    </p>
    <p><b>${t(`${key}.title`)}.</b> ${t(`${key}.rule`)}</p>
    ${
      LISTING[game].has_puzzles &&
      html`<div class="buttons even">
        <a class="button" href=${linkToPuzzles(game, theme)}>${t("puzzles.on_this")}</a>
        <a class="button" href="strategy/${game}">${t("strategy")}</a>
      </div>`
    }
  </div>`;
}
