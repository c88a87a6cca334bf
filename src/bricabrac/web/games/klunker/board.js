/** @import {BoardProps} from "./types.js" */
import { Art, classes, html } from "../../shell/ui.js";
import { t } from "../../shell/words.js";
import { Nameplate, Progress } from "../../table/parts.js";
import { Cards, Shelves } from "./cards.js";

/** @param {BoardProps} props */
export function Board(props) {
  const { view } = props;
  const last = view.deck_is_short && view.phase !== "over";
  const need = last ? t("klunker.may_end") : t("klunker.needs", { n: view.cards_needed });
  return html`<${Progress} view=${view} phases=${["windows", "safes", "buying"]}>
      <p class=${classes("gauge", last && "urgent")} data-spot="deck">
        <${Art} of="klunker/back" /><b>${t("klunker.deck", { n: view.deck_size })}</b>
        ${view.phase !== "over" && view.cards_needed > 0 && html`<span>${need}</span>`}
      </p>
    <//>
    <div class="street">
      ${view.players.map((_, seat) => html`<${Shop} ...${props} seat=${seat} />`)}
    </div>`;
}

/** @param {BoardProps & {seat: number}} props */
function Shop(props) {
  const { view, seat, turn } = props;
  const move = `buy ${seat}`;
  const forSale = turn?.active && view.legal_moves.includes(move);
  const place = view.buyers.indexOf(seat) + 1;
  return html`<article
    class=${classes("shop", `seat-${seat}`, view.to_move.includes(seat) && "to-move")}
  >
    <div class="sign">
      <${Nameplate} ...${props} />
      <p class="score" data-spot="money-${seat}">
        <${Art} of="klunker/money" /><span class="unseen">${t("klunker.money")}</span
        >${view.scores[seat]}
      </p>
    </div>
    <div class="awning"></div>
    <div
      class=${classes("window", forSale && "for-sale", turn?.moves[0] === move && "chosen")}
      data-spot="window-${seat}"
      onClick=${() => forSale && turn.only(move)}
    >
      <span class="label">${t("klunker.window")}</span><${Cards} pile=${view.windows[seat]} />
    </div>
    <div class="safe" data-spot="safe-${seat}">
      <span class="label">${t("klunker.safe")}</span><${Art} of="klunker/dial" /><${Shelves}
        pile=${view.safes[seat]}
      />
    </div>
    <p class="doorstep">
      <span class="held" data-spot="hand-${seat}"
        ><${Art} of="klunker/back" />${view.hand_sizes[seat]}
        <span class="word">${t("klunker.in_hand")}</span></span
      >
      ${
        place > 0
          ? html`<span class="tag buyer">${t("klunker.buyer", { place })}</span>`
          : view.start_seat === seat && html`<span class="tag">${t("klunker.starts")}</span>`
      }
    </p>
  </article>`;
}
