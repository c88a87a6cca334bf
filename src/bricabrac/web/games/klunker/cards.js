/** @import {Pile} from "../../types.js" */
import { Art, classes, html, spread, upTo } from "../../shell/ui.js";
import { item, sayPile } from "../../shell/words.js";

const SET = 4;

/** @param {{kind: string, named?: boolean, stacked?: boolean}} props */
export function Card({ kind, named, stacked }) {
  return html`<span class=${classes("card", kind, stacked && "stacked")}>
    <${Art} of="klunker/${kind}" />${named && html`<span class="caption">${item(kind)}</span>`}
  </span>`;
}

/** @param {{pile: Pile}} props */
export function Cards({ pile }) {
  return html`<span class="cards" role="img" aria-label=${sayPile(pile)}>
    ${spread(pile).map(({ kind, copy }) => html`<${Card} key="${kind}${copy}" kind=${kind} stacked=${copy > 0} />`)}
  </span>`;
}

/** Each kind in a safe, and how near it is to a set. @param {{pile: Pile}} props */
export function Shelves({ pile }) {
  return html`<span class="shelves" role="img" aria-label=${sayPile(pile)}>
    ${Object.entries(pile).map(([kind, count]) => html`<span key=${kind} class="shelf ${kind}">
      <${Art} of="klunker/${kind}" />
      <span class="pips">${upTo(SET).map((pip) => html`<i class=${pip < count ? "full" : ""} />`)}</span>
    </span>`)}
  </span>`;
}
