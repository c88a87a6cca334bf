// What happens in Klunker, acted out.
/** @import {Act, Cue, Phrase, Pile} from "../../types.js" */
/** @import {View} from "./types.js" */
import { Art, html, spread } from "../../shell/ui.js";
import { FLIGHT, flight, flying } from "../../table/air.js";
import { condense } from "../../table/story.js";
import { Card } from "./cards.js";
import * as sounds from "./sounds.js";

const GLANCE = 0.3; // seconds for which even a routine act is shown

/** Acts out one phrase. It gives the seconds until the next phrase, and its cues.
 * @typedef {(said: Phrase, at: number, view: View) => [number, Cue[]]} Part */

/** Flies one card of each kind.
 * @param {Pile} items @param {string} from @param {string} to @param {number} at */
const jewels = (items, from, to, at) =>
  Object.keys(items).map((kind, place) =>
    flight(flying(`klunker/${kind}`), `${from} ${kind}`, `${to} ${kind}`, at + 0.03 * place),
  );

/** @type {Part} */
function buy({ seat, other, items = {} }, at) {
  const [buyer, seller] = [`money-${seat}`, `money-${other}`];
  const payment = [
    { ...flight(flying("klunker/money"), buyer, seller, at), sound: sounds.SHOP_BELL },
    { at, seconds: 0.1, counts: { spot: buyer, by: -1 } },
    { at: at + FLIGHT, seconds: 0.1, counts: { spot: seller, by: 1 } },
  ];
  const goods = jewels(items, `window-${other}`, `safe-${seat}`, at);
  return seat === other
    ? [GLANCE, [...goods, { at, sound: sounds.JEWEL }]]
    : [0.42, [...goods, ...payment]];
}

/** A set's cards gather above the shop and turn over. The cards that pay show money on their backs.
 * @type {Part} */
function cash({ seat, items = {}, n = 0 }, at) {
  const cards = spread(items).map(
    ({ kind }, place, all) =>
      html`<span class="two-sided" style=${{ "--place": place - (all.length - 1) / 2 }}>
        <${Card} kind=${kind} />
        <span class=${place < n ? "banknote" : "unpaid"}>
          <${Art} of="klunker/${place < n ? "money" : "back"}" />
        </span>
      </span>`,
  );
  const path = [
    { spot: `safe-${seat} ${Object.keys(items)[0]}`, scale: 0.4, opacity: 0 },
    { spot: `shop-${seat}`, offset: 0.2 },
    { spot: `shop-${seat}`, offset: 0.75 },
    { spot: `money-${seat}`, scale: 0.2, opacity: 0.5 },
  ];
  return [
    0.55,
    [
      { at, seconds: 1.15, markup: html`<div class="cashing">${cards}</div>`, path },
      { at: at + 0.4, sound: sounds.money(n) },
      { at: at + 1, seconds: 0.3, counts: { spot: `money-${seat}`, by: n } },
    ],
  ];
}

/** @type {Record<string, Part>} */
const PARTS = {
  "klunker.round": (_, at, view) => [
    0.15,
    [
      { at, sound: sounds.DEAL },
      ...view.players.map((_, seat) =>
        flight(flying("klunker/back"), "deck", `hand-${seat}`, at + 0.05 * seat),
      ),
    ],
  ],
  "klunker.show": ({ seat, items = {} }, at) => [
    0.1,
    [{ at, sound: sounds.CARD }, ...jewels(items, `hand-${seat}`, `window-${seat}`, at)],
  ],
  "klunker.keep": ({ seat, items = {} }, at) => [
    0.04,
    [{ at, sound: sounds.JEWEL }, ...jewels(items, `hand-${seat}`, `safe-${seat}`, at)],
  ],
  "klunker.show_nothing": () => [0.1, []],
  "klunker.pass": (_, at) => [0.04, [{ at, sound: sounds.LOCK }]],
  "klunker.end_buying": (_, at) => [0.15, [{ at, sound: sounds.SHUTTER }]],
  "klunker.buy": buy,
  "klunker.take_own": buy,
  "klunker.cash": cash,
};

/** @param {Phrase[]} news @param {Phrase[]} _story @param {View} view @returns {Act} */
export function act(news, _story, view) {
  let at = 0;
  const cues = condense(news).flatMap((said) => {
    const [seconds, own] = PARTS[said.say]?.(said, at, view) ?? [0, []];
    at += seconds;
    return own;
  });
  const isRoutine = !news.some((said) => /\.(buy|take_own|cash)$/.test(said.say));
  return { cues, seconds: at && Math.max(at, GLANCE), isRoutine };
}
