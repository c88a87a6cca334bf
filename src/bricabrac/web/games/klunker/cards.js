/** @import {Pile} from "../../types.js" */
import { LISTING } from "../../shell/listing.js";
import { Art, classes, html, spread, upTo } from "../../shell/ui.js";
import { item, sayPile } from "../../shell/words.js";
import { Change } from "../../table/parts.js";

const SET = LISTING.klunker.constants.set_size;

/** `fresh` is how many of the copies are new.
 * @param {{kind: string, named?: boolean, copies?: number, fresh?: number}} props */
export function Card({ kind, named, copies = 1, fresh }) {
  return html`<span class=${classes("card", kind, copies > 1 && "stacked")} data-kind=${kind}>
    <${Art} of="klunker/${kind}" />${named && html`<span class="caption">${item(kind)}</span>`}
    ${copies > 1 && html`<span class="count">${copies}</span>`}<${Change} by=${fresh} />
  </span>`;
}

/** Cards of a kind lie in one stack, unless they are `spreadOut`.
 * @param {{pile: Pile, spreadOut?: boolean, fresh?: Pile}} props */
export function Cards({ pile, spreadOut, fresh = {} }) {
  const stack = (/** @type {[string, number]} */ [kind, copies]) =>
    html`<${Card} key=${kind} kind=${kind} copies=${copies} fresh=${fresh[kind]} />`;
  return html`<span class="cards" role="img" aria-label=${sayPile(pile)}>
    ${
      spreadOut
        ? spread(pile).map(({ kind }) => html`<${Card} kind=${kind} />`)
        : Object.entries(pile).map(stack)
    }
  </span>`;
}

/** Each kind in a safe, and how near it is to a set. A kind just cashed stays as an outline.
 * @param {{pile: Pile, fresh: Pile, cashed: Pile}} props */
export function Shelves({ pile, fresh, cashed }) {
  const shelf = (/** @type {string} */ kind) => {
    const count = pile[kind] ?? 0;
    const pips = upTo(SET).map((pip) => html`<i class=${pip < count ? "full" : ""} />`);
    return html`<span
      key=${kind}
      class=${classes("shelf", kind, !count && "gone")}
      data-kind=${kind}
    >
      <${Art} of="klunker/${kind}" /><span class="pips">${pips}</span>
      <${Change} by=${Math.min(fresh[kind] ?? 0, count)} />
      ${cashed[kind] && html`<span class="cashed"><${Art} of="klunker/money" /></span>`}
    </span>`;
  };
  return html`<span class="shelves" role="img" aria-label=${sayPile(pile)}>
    ${Object.keys({ ...pile, ...cashed }).map(shelf)}
  </span>`;
}
