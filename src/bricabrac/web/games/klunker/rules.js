/** @import {Edition} from "./types.js" */
import { html } from "../../shell/ui.js";
import { item, list, sentence, t } from "../../shell/words.js";
import { Rule } from "../../table/parts.js";
import { Card } from "./cards.js";

/** @param {{edition: Edition}} props */
export function Rules({ edition }) {
  const four = (/** @type {string} */ kind) => t("klunker.four", { kinds: item(kind, 4) });
  const fours = list(edition.always_full_price.map(four));
  const precious = { say: "klunker.rule.precious", fours, n: edition.payouts[0] };
  return html`<p class="lead">${t("klunker.in_brief")}</p>
    <ul class="inventory">
      ${Object.entries(edition.cards).map(
        ([kind, n]) => n > 0 && html`<li><${Card} kind=${kind} />${n} ${item(kind, n)}</li>`,
      )}
    </ul>
    <${Rule} name="klunker.rule.deal" facts=${{ ...edition, n: edition.hand_size }} />
    <${Rule} name="klunker.rule.windows" also=${[t(`klunker.rule.stock.${edition.stock}`)]} />
    <${Rule} name="klunker.rule.safes" />
    <${Rule} name="klunker.rule.buying" also=${[t(`klunker.rule.passing.${edition.passing}`)]} />
    <${Rule} name="klunker.rule.sets" also=${[fours && sentence(precious, [])]}>
      <table>
        <tbody>
          <tr>
            <th scope="row">${t("klunker.rule.kinds")}</th>
            ${["1", "2", "3", "4+"].map((kinds) => html`<td>${kinds}</td>`)}
          </tr>
          <tr>
            <th scope="row">${t("klunker.rule.pays")}</th>
            ${edition.payouts.map((n) => html`<td><b>${n}</b></td>`)}
          </tr>
        </tbody>
      </table>
    <//>
    <${Rule} name="klunker.rule.end" />`;
}
