// A deal's result as a few lines of text, which give away no draw or move.
/** @import {Shapes} from "../types.js" */
import { useAbout, useAnswer } from "../shell/api.js";
import { Message, Opener, Pending } from "../shell/controls.js";
import { linkTo } from "../shell/places.js";
import { titleOf } from "../shell/rows.js";
import { noonOf } from "../shell/streak.js";
import { html } from "../shell/ui.js";
import { date, signed, t } from "../shell/words.js";
import { framesOf, roundsOf } from "./rounds.js";

/** @typedef {{page: Shapes["DealPage"], own: Shapes["DealResult"],
 *   pars: Shapes["DealResult"][]}} Props */

const SYMBOLS = { ahead: "▲", level: "●", behind: "▽" };

/** @param {Props} props */
export const ShareResult = (props) =>
  html`<${Opener} title=${t("deal.share")} look="primary">
    ${() => html`<${Lines} ...${props} />`}
  <//>`;

/** @param {Props} props */
function Lines({ page: { game, day, levels, link }, own, pars }) {
  const { answer: frames, refusal } = useAnswer(() => framesOf(own), []);
  const url = linkTo(`deals/${link}`, useAbout()?.shared_url);
  if (!frames) return html`<${Pending} refusal=${refusal} />`;
  const picture = roundsOf(frames, levels.indexOf(null)).map(
    ({ lead }) => SYMBOLS[lead > 0 ? "ahead" : lead < 0 ? "behind" : "level"],
  );
  const par = pars.map(({ name, lead }) => `${name} ${signed(lead)}`).join(", ");
  const lines = [
    `${titleOf(game)} · ${day ? `${t("deal.daily")} · ${date(noonOf(day))}` : t("deal.challenge")}`,
    t("deal.share.lead", { lead: signed(own.lead), par }),
    picture.join(""),
    url,
  ];
  return html`<${Message} text=${lines.join("\n")} label=${t("deal.share")} />
    <p class="aside">${t("deal.share.key", SYMBOLS)}</p>`;
}
