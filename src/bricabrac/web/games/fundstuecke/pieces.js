/** @import {Markup, Pile, Shapes} from "../../types.js" */
/** @import {Edition} from "./types.js" */
import { Art, classes, html, merge, spread } from "../../shell/ui.js";
import { sayPile, t } from "../../shell/words.js";
import { Change } from "../../table/parts.js";

/** @param {{kind: string, look?: string | false, count?: number, change?: number}} props */
export function Good({ kind, look, count = 1, change }) {
  return html`<span
    class=${classes("good", kind, look, count > 1 && "stacked", !count && "gone")}
    data-kind=${kind}
  >
    <${Art}
      of="fundstuecke/${kind}"
    />${count > 1 && html`<span class="count" aria-hidden="true">${count}</span>`}
    <${Change} by=${change} />
  </span>`;
}

/** @param {{pile: Pile}} props */
export function Goods({ pile }) {
  return html`<span class="goods" role="img" aria-label=${sayPile(pile)}>
    ${spread(pile).map(({ kind }) => html`<${Good} kind=${kind} />`)}
  </span>`;
}

/** @param {number} card */
export const cardName = (card) => t(`fundstuecke.card.${card}`);

/** @param {{card: number, named?: boolean}} props */
export function Vehicle({ card, named }) {
  return html`<span
    class="vehicle vehicle-${card}"
    role="img"
    aria-label="${card}, ${cardName(card)}"
  >
    <b>${card}</b
    ><${Art}
      of="fundstuecke/card-${card}"
    />${named && html`<span class="caption">${cardName(card)}</span>`}
  </span>`;
}

/** The mark of a thief that cannot be picked in this round. */
export function NoThief() {
  const label = t("fundstuecke.resting");
  return html`<span class="no-thief" role="img" aria-label=${label} title=${label}
    ><${Art} of="fundstuecke/card-0"
  /></span>`;
}

/** @param {{n: number, swap?: string, spot?: string}} props `swap` describes a new swap. */
export function Token({ n, swap, spot }) {
  return html`<span class=${classes("token", swap && "swapped")} title=${swap} data-spot=${spot}
    ><${Art} of="fundstuecke/token" /><span class="unseen">${t("fundstuecke.token_word")}</span
    ><b>${n}</b></span
  >`;
}

/** @param {Edition} edition @param {number} number @returns {Pile} */
const wantsOf = (edition, number) =>
  merge(edition.orders[number - 1].goods.map((kind) => ({ [kind]: 1 })));

/** An order card. `advice` says what the seat lacks for it.
 * @param {{edition: Edition, number: number, advice?: Shapes["OrderStakes"],
 *   note?: string | false, spot?: string, children?: Markup}} props */
export function Order({ edition, number, advice, note, spot, children }) {
  const wants = wantsOf(edition, number);
  const { points } = edition.orders[number - 1];
  const reach = advice?.in_reach;
  const missing = advice?.missing ?? {};
  return html`<li
    class=${classes("order", advice?.lacking === 0 && "ready", reach && "in-reach")}
    data-spot=${spot}
  >
    <span class="order-head"
      ><span class="order-number"
        ><span class="word">${t("fundstuecke.order_word")} </span>${number}</span
      ><b
        >${points}<abbr title=${t("fundstuecke.points")}>${t("fundstuecke.points.short")}</abbr></b
      ></span
    >
    <span class="goods" role="img" aria-label=${sayPile(wants)}>
      ${spread(wants).map(
        ({ kind, copy }) =>
          html`<${Good}
            kind=${kind}
            look=${advice && copy < wants[kind] - (missing[kind] ?? 0) && "owned"}
          />`,
      )}
    </span>
    <small
      >${
        note ||
        (advice &&
          (advice.lacking
            ? t(reach ? "fundstuecke.in_reach" : "fundstuecke.lacks", { n: advice.lacking })
            : t("fundstuecke.ready")))
      }
      ${
        advice &&
        advice.lacking > 0 &&
        html`<span class="unseen">. ${t("fundstuecke.not_owned", { items: missing })}</span>`
      }</small
    >
    ${children}
  </li>`;
}
