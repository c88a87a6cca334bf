/** @import {Edition} from "./types.js" */
import { html } from "../../shell/ui.js";
import { item, t } from "../../shell/words.js";
import { Rule } from "../../table/parts.js";
import { Good, Order } from "./pieces.js";

/** @param {{edition: Edition}} props */
export function Rules({ edition }) {
  return html`<p class="lead">${t("fundstuecke.in_brief")}</p>
    <ul class="inventory">
      ${Object.entries(edition.bag).map(
        ([kind, n]) =>
          n > 0 &&
          html`<li>
            <${Good} kind=${kind} />${n} ${item(kind, n)}<small
              >${t("fundstuecke.rule.value", { n: edition.values[kind] })}</small
            >
          </li>`,
      )}
    </ul>
    <${Rule}
      name="fundstuecke.rule.supply"
      facts=${{ n: edition.goods_per_player }}
      also=${[t(`fundstuecke.rule.reveal.${edition.reveal}`)]}
    />
    <${Rule}
      name="fundstuecke.rule.picks"
      also=${[t(`fundstuecke.rule.rests.${Boolean(edition.thief_rests)}`)]}
    />
    <${Rule} name="fundstuecke.rule.ties" />
    <${Rule}
      name="fundstuecke.rule.thief"
      also=${[t(`fundstuecke.rule.robs.${edition.thief_robs}`)]}
    />
    <${Rule} name="fundstuecke.rule.vehicles" />
    <${Rule} name="fundstuecke.rule.orders" />
    <${Rule} name="fundstuecke.rule.end" />
    <details>
      <summary>${t("fundstuecke.rule.deck", { n: edition.orders.length })}</summary>
      <p class="aside">${t("fundstuecke.rule.stand_in")}</p>
      <ul class="orders">
        ${edition.orders.map((_, i) => html`<${Order} edition=${edition} number=${i + 1} />`)}
      </ul>
    </details>`;
}
