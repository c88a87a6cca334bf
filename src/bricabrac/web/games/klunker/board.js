/** @import {BoardProps, View} from "./types.js" */
import { Art, classes, html } from "../../shell/ui.js";
import { sayPile, t } from "../../shell/words.js";
import { Badge, Change, Choice, Counter, Nameplate, SeatDetails } from "../../table/parts.js";
import { Cards, Shelves } from "./cards.js";
import { changesAt } from "./changes.js";
import { stakesIn } from "./types.js";

/** @param {{view: View, brief?: boolean}} props */
export function Gauge({ view, brief }) {
  const playing = view.phase !== "over";
  const need = `klunker.${view.deck_is_short ? "may_end" : "needs"}${brief ? ".brief" : ""}`;
  return html`<p
    class=${classes("gauge", playing && view.deck_is_short && "urgent")}
    data-spot="deck"
  >
    <${Art} of="klunker/back" /><b>${t("klunker.deck", { n: view.deck_size })}</b>
    ${playing && view.cards_needed > 0 && html`<span>${t(need, { n: view.cards_needed })}</span>`}
  </p>`;
}

/** @param {BoardProps} props */
export function Board(props) {
  return html`<div class="street">
    ${props.view.players.map((_, seat) => html`<${Shop} ...${props} seat=${seat} />`)}
  </div>`;
}

/** @param {BoardProps & {seat: number}} props */
function Shop(props) {
  const { view, seat, recent } = props;
  const changes = changesAt(recent, seat);
  return html`<article
    class=${classes("shop", `seat-${seat}`, view.to_move.includes(seat) && "to-move")}
    data-spot="shop-${seat}"
  >
    <div class="sign">
      <${Nameplate} ...${props} />
      <p class="score" data-spot="money-${seat}">
        <${Art} of="klunker/money" /><span class="unseen">${t("klunker.money")}</span>
        <${Counter} n=${view.scores[seat]} /><${Change} by=${changes.money} />
      </p>
    </div>
    <div class="awning"></div>
    <div class="window" data-spot="window-${seat}">
      <span class="label">${t("klunker.window")}</span>
      <${Cards} pile=${view.windows[seat]} fresh=${changes.window} />
    </div>
    <div class="safe" data-spot="safe-${seat}">
      <span class="label">${t("klunker.safe")}</span><${Art} of="klunker/dial" />
      <${Shelves} pile=${view.safes[seat]} fresh=${changes.safe} cashed=${changes.cashed} />
    </div>
    <p class="doorstep">
      <${Badge} ...${props} />
      <span class="held" data-spot="hand-${seat}"
        ><${Art} of="klunker/back" />${view.hand_sizes[seat]}
        <span class="word">${t("klunker.in_hand")}</span></span
      >
      <${Role} view=${view} seat=${seat} purchase=${changes.purchase} />
    </p>
    <${SeatDetails} ...${props}>${() => html`<${Inventory} ...${props} />`}<//>
    <${Offer} ...${props} />
  </article>`;
}

/** A tag: the seat's latest purchase, its place in the buying order, or that it starts.
 * @param {{view: View, seat: number, purchase?: import("../../types.js").Phrase}} props */
function Role({ view, seat, purchase }) {
  const place = view.buyers.indexOf(seat) + 1;
  if (purchase && view.phase !== "safes") {
    const key = purchase.other === seat ? "klunker.took_own" : "klunker.bought";
    return html`<span class="tag urgent">${t(key, purchase, view.players)}</span>`;
  }
  if (place) return html`<span class="tag buyer">${t("klunker.buyer", { place })}</span>`;
  return view.start_seat === seat && html`<span class="tag">${t("klunker.starts")}</span>`;
}

/** A window is bought by choosing it. @param {BoardProps & {seat: number}} props */
function Offer({ view, seat, turn }) {
  if (!turn?.active || view.phase !== "buying" || !Object.keys(view.windows[seat]).length)
    return null;
  const move = `buy ${seat}`;
  const legal = view.legal_moves.includes(move);
  const pays = legal && stakesIn(turn.preview)?.windows_pay[seat];
  const price = t(seat === view.seat ? "klunker.free" : "klunker.costs");
  const offer = pays ? `${price} · ${t("klunker.offer_pays", { n: pays })}` : price;
  return html`<${Choice}
    turn=${turn}
    move=${move}
    look="offer"
    label="${t("klunker.window_of", { seat, items: view.windows[seat] }, view.players)} ${offer}"
    chosen=${turn.moves[0] === move}
    refusal=${legal ? null : (turn.preview?.refusals[move] ?? { say: "klunker.not_now" })}
    onPick=${() => turn.only(move)}
  >
    <span class=${classes("tag", pays ? "gain" : "urgent")}>${offer}</span>
  <//>`;
}

/** A shop at full size, and in words. @param {BoardProps & {seat: number}} props */
function Inventory({ view, seat }) {
  /** @param {string} title @param {import("../../types.js").Pile} pile */
  const part = (title, pile) =>
    html`<p><b>${t(title)}:</b> ${sayPile(pile)}</p>
      <${Cards} pile=${pile} />`;
  return html`<p>
      ${t("klunker.holdings", { money: view.scores[seat], n: view.hand_sizes[seat] })}
    </p>
    ${part("klunker.window", view.windows[seat])} ${part("klunker.safe", view.safes[seat])}`;
}
