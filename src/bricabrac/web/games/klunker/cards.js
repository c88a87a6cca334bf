/** @import {Pile} from "../../types.js" */
import { LISTING } from "../../shell/listing.js";
import { Art, classes, html, spread, upTo } from "../../shell/ui.js";
import { item, sayPile } from "../../shell/words.js";

const SET = LISTING.klunker.constants.set_size;

/** @param {{kind: string, named?: boolean, copies?: number}} props */
export function Card({ kind, named, copies = 1 }) {
  return html`<span class=${classes("card", kind, copies > 1 && "stacked")}>
    <${Art} of="klunker/${kind}" />${named && html`<span class="caption">${item(kind)}</span>`}
    ${copies > 1 && html`<span class="count">${copies}</span>`}
  </span>`;
}

/** Cards of a kind lie in one stack, unless they are `spreadOut`.
 * @param {{pile: Pile, spreadOut?: boolean}} props */
export function Cards({ pile, spreadOut }) {
  return html`<span class="cards" role="img" aria-label=${sayPile(pile)}>
    ${
      spreadOut
        ? spread(pile).map(({ kind }) => html`<${Card} kind=${kind} />`)
        : Object.entries(pile).map(
            ([kind, copies]) => html`<${Card} key=${kind} kind=${kind} copies=${copies} />`,
          )
    }
  </span>`;
}

/** Each kind in a safe, and how near it is to a set. @param {{pile: Pile}} props */
export function Shelves({ pile }) {
  return html`<span class="shelves" role="img" aria-label=${sayPile(pile)}>
    ${Object.entries(pile).map(
      ([kind, count]) =>
        html`<span key=${kind} class="shelf ${kind}">
          <${Art} of="klunker/${kind}" />
          <span class="pips"
            >${upTo(SET).map((pip) => html`<i class=${pip < count ? "full" : ""} />`)}</span
          >
        </span>`,
    )}
  </span>`;
}
