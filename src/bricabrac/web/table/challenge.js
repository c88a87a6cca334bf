/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAbout } from "../shell/api.js";
import { Message } from "../shell/controls.js";
import { Named } from "../shell/naming.js";
import { linkTo } from "../shell/places.js";
import { titleOf } from "../shell/rows.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** Makes a link with which friends play a finished game's draws. That hides the table from anyone
 * who has not played the draws, so the link is made only on request.
 * @param {{feed: Feed, state: State}} props */
export function Challenge({ feed, state }) {
  const [deal, setDeal] = useState("");
  const link = linkTo(`deals/${deal}`, useAbout()?.shared_url);
  const make = async () => setDeal((await feed.ask("POST /challenge"))?.deal ?? "");
  const text = `${t("deal.send_text", { game: titleOf(state.game) })} ${link}`;
  const lead = state.deal ? "deal.send_same" : state.club ? "deal.send_club" : "deal.send_lead";
  return html`<p>${t(lead)}</p>
    ${
      deal
        ? html`<${Message} text=${text} label=${t("deal.send")} />
            <a class="button" href="deals/${deal}">${t("deal.results")}</a>`
        : html`<${Named} title=${t("deal.make_link")} look="primary" run=${make} />`
    }`;
}
