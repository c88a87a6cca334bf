// What happens in Fundstücke, acted out.
/** @import {Act, Cue, Phrase, Stop} from "../../types.js" */
/** @import {View} from "./types.js" */
import { Art, classes, html, merge, spread, sum } from "../../shell/ui.js";
import { signed } from "../../shell/words.js";
import { flight, flying } from "../../table/air.js";
import { told } from "../../table/parts.js";
import { Goods, Token, Vehicle } from "./pieces.js";
import * as sounds from "./sounds.js";

/** A part of an act. It gives the seconds until the next part, and its cues.
 * @typedef {(news: Phrase[], at: number, story: Phrase[], view: View) => [number, Cue[]]} Part */

/** The cards turn over together. Seats that tie show their tokens, and the losers go home.
 * @type {Part} */
function reveal(news, at, _, view) {
  const [{ picks } = { picks: null }] = told(news, "fundstuecke.reveal");
  if (!picks) return [0, []];
  const [ties, swaps] = [told(news, "fundstuecke.tie"), told(news, "fundstuecke.swap")];
  const tokens = [...view.tokens];
  for (const { seat = 0, other = 0, old, new: fresh } of swaps)
    [tokens[seat], tokens[other]] = [old, fresh];
  const card = (/** @type {number} */ pick, /** @type {number} */ seat) => {
    const tie = ties.find((said) => said.card === pick);
    return html`<div
      class=${classes(`seat-${seat}`, tie && (tie.seat === seat ? "wins" : "loses"))}
    >
      <span class="two-sided"><${Art} of="fundstuecke/back" /><${Vehicle} card=${pick} /></span>
      <b class="name">${view.players[seat]}</b>${tie && html`<${Token} n=${tokens[seat]} />`}
    </div>`;
  };
  const seconds = ties.length ? 1.7 : 1.1;
  const path = [
    { spot: "kerb", scale: 0.85, opacity: 0 },
    { spot: "kerb", offset: 0.1 / seconds },
    { spot: "kerb", offset: 1 - 0.15 / seconds },
    { spot: "kerb", opacity: 0 },
  ];
  const handOver = (/** @type {number} */ from, /** @type {number} */ to) =>
    flight(
      html`<${Token} n=${tokens[from]} />`,
      `token-${from}`,
      `token-${to}`,
      at + seconds - 0.2,
    );
  const swapping = swaps.flatMap(({ seat = 0, other = 0 }) => [
    { at: at + 0.6, sound: sounds.TIE },
    handOver(seat, other),
    handOver(other, seat),
  ]);
  const markup = html`<div class="reveal">${picks.map(card)}</div>`;
  return [seconds - 0.45, [{ at, seconds, markup, path, sound: sounds.REVEAL }, ...swapping]];
}

/** A vehicle drives up to the pile, or the thief creeps to each victim, and takes its load home.
 * @type {Part} */
function haul(news, at, story, view) {
  const taken = news.filter((said) => /\.(take|steal)$/.test(said.say));
  if (!taken.length) return [0, []];
  const [{ seat = 0, line = 0 }] = taken;
  const card = story.findLast((said) => said.picks && (said.line ?? 0) < line)?.picks[seat] ?? 0;
  const items = merge(taken.map((said) => said.items ?? {}));
  const stops = [
    ...new Set(taken.map((said) => ("other" in said ? `stock-${said.other}` : "pile"))),
  ];
  const seconds = 0.55 + 0.3 * stops.length;
  /** @type {Stop[]} */
  const path = [
    { spot: "convoy", scale: 0.6 },
    ...stops.flatMap((spot) => [{ spot }, { spot }]),
    { spot: `stock-${seat}`, scale: 0.7 },
  ];
  const markup = html`<div class=${classes("hauler", `seat-${seat}`, !card && "creeps")}>
    <${Goods} pile=${items} /><${Art} of="fundstuecke/card-${card}" />
  </div>`;
  const lands = Object.keys(items).map((kind) => `stock-${seat} ${kind}`);
  const worth = (/** @type {Phrase} */ said) =>
    sum(spread(said.items ?? {}).map(({ kind }) => view.edition.values[kind]));
  /** @param {number | undefined} whose @param {number} by */
  const count = (whose, by) => ({
    at: at + seconds - 0.2,
    seconds: 0.25,
    counts: { spot: `score-${whose}`, by },
  });
  return [
    0.2 + 0.25 * stops.length,
    [
      { at, seconds, markup, path, lands, sound: card ? sounds.engine(card) : sounds.THIEF },
      { at: at + 0.3, sound: sounds.load(taken.length) },
      count(seat, sum(taken.map(worth))),
      ...told(news, "fundstuecke.steal").map((said) => count(said.other, -worth(said))),
    ],
  ];
}

/** Each order's ticket comes forward, is stamped, and goes to the score. @type {Part} */
function deliver(news, from) {
  const delivered = told(news, "fundstuecke.deliver");
  const cues = delivered.flatMap(({ seat, order, items, n = 0, gain }, place) => {
    const at = from + 0.25 * place;
    const markup = html`<div class="order delivered seat-${seat}">
      <${Goods} pile=${items} /><b>${signed(n)}</b>
    </div>`;
    const path = [
      { spot: `order-${order}`, scale: 0.6 },
      { spot: `order-${order}`, offset: 0.15 },
      { spot: `order-${order}`, offset: 0.6 },
      { spot: `score-${seat}`, scale: 0.3, opacity: 0.6 },
    ];
    return [
      { at, seconds: 1, markup, path, sound: sounds.DELIVERY },
      { at: at + 0.9, seconds: 0.35, counts: { spot: `score-${seat}`, by: gain } },
    ];
  });
  return [0.25 * delivered.length, cues];
}

/** @type {Part} */
function supply(news, at) {
  const goods = merge(told(news, "fundstuecke.goods").map((said) => said.items ?? {}));
  const cues = Object.keys(goods).map((kind, place) =>
    flight(flying(`fundstuecke/${kind}`), "bag", `pile ${kind}`, at + 0.05 * place),
  );
  return cues.length ? [0.1, [...cues, { at, sound: sounds.SUPPLY }]] : [0, []];
}

/** @param {Phrase[]} news @param {Phrase[]} story @param {View} view @returns {Act} */
export function act(news, story, view) {
  let at = 0;
  const cues = [reveal, haul, deliver, supply].flatMap((part) => {
    const [seconds, own] = part(news, at, story, view);
    at += seconds;
    return own;
  });
  return { cues, seconds: at, isRoutine: !at };
}
