/** @import {Pile, Shapes} from "../../types.js" */
/** @import {Edition} from "./types.js" */
import { Art, classes, html, spread } from "../../shell/ui.js";
import { sayPile, t } from "../../shell/words.js";

/** @param {{kind: string, look?: string | false, value?: number, onClick?: () => void}} props */
export function Good({ kind, look, value, onClick }) {
  return html`<span class=${classes("good", kind, look)} onClick=${onClick}>
    <${Art}
      of="fundstuecke/${kind}"
    />${value !== undefined && html`<span class="worth">${value}</span>`}
  </span>`;
}

/** `marked` goods are about to be taken, and `onPick` lets a pointer take one.
 * @param {{pile: Pile, values?: Pile, marked?: (kind: string) => number, onPick?: (kind: string,
 *   marked: boolean) => void}} props */
export function Goods({ pile, values, marked, onPick }) {
  return html`<span
    class=${classes("goods", onPick && "within-reach")}
    role="img"
    aria-label=${sayPile(pile)}
  >
    ${spread(pile).map(({ kind, copy }) => {
      const taken = copy < (marked?.(kind) ?? 0);
      return html`<${Good}
        key="${kind}${copy}"
        kind=${kind}
        value=${values?.[kind]}
        look=${taken && "marked"}
        onClick=${() => onPick?.(kind, taken)}
      />`;
    })}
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

/** @param {Edition} edition @param {number} number @returns {Pile} */
export function wantsOf(edition, number) {
  /** @type {Pile} */
  const wants = {};
  for (const kind of edition.orders[number - 1].goods) wants[kind] = (wants[kind] ?? 0) + 1;
  return wants;
}

/** An order card. `advice` says what the seat lacks for it.
 * @param {{edition: Edition, number: number, advice?: Shapes["OrderStakes"]}} props */
export function Order({ edition, number, advice }) {
  const wants = wantsOf(edition, number);
  const { points } = edition.orders[number - 1];
  const reach = advice?.in_reach;
  const missing = advice?.missing ?? {};
  return html`<li class=${classes("order", advice?.lacking === 0 && "ready", reach && "in-reach")}>
    <span class="order-head"
      ><span>${t("fundstuecke.order_no", { n: number })}</span
      ><b>${points}<span class="unseen"> ${t("fundstuecke.points")}</span></b></span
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
        advice &&
        (advice.lacking
          ? t(reach ? "fundstuecke.in_reach" : "fundstuecke.lacks", { n: advice.lacking })
          : t("fundstuecke.ready"))
      }
      ${
        advice && advice.lacking > 0 && html`<span class="unseen">: ${sayPile(missing)}</span>`
      }</small
    >
  </li>`;
}
