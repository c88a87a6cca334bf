/** @import {Markup, Turn} from "../../types.js" */
/** @import {BoardProps, View} from "./types.js" */
import { Art, classes, html } from "../../shell/ui.js";
import { item, list, sayPile, t } from "../../shell/words.js";
import { Choice, Details } from "../../table/parts.js";
import { Goods, Order } from "./pieces.js";
import { Stacks } from "./stacks.js";
import { deliverable, stakesIn } from "./types.js";
import { Yard } from "./yard.js";

/** @param {{view: View, brief?: boolean}} props */
export function Gauge({ view, brief }) {
  const left = view.orders_left;
  return html`<p
    class=${classes("gauge", !left && view.phase !== "over" && "urgent")}
    data-spot="bag"
  >
    <${Art} of="fundstuecke/back" />
    <b
      >${
        left
          ? t(`fundstuecke.orders_left${brief ? ".brief" : ""}`, { n: left })
          : t("fundstuecke.last")
      }</b
    >
  </p>`;
}

/** @param {BoardProps} props */
export function Board(props) {
  const { view } = props;
  const turn = props.turn?.active ? props.turn : undefined;
  return html`<ul class="orders" tabindex="0" aria-label=${t("fundstuecke.orders")}>
      ${view.open_orders.map(
        (number) => html`<${OpenOrder} key=${number} view=${view} turn=${turn} number=${number} />`,
      )}
    </ul>
    <div class="kerb" data-spot="kerb">
      <${Convoy} view=${view} />
      <div class="lamp"><${Art} of="fundstuecke/lamp" /></div>
      <div class="pile" data-spot="pile">
        <${Stacks}
          label=${t("fundstuecke.pile")}
          pile=${view.pile}
          values=${view.edition.values}
          turn=${view.phase === "vehicles" ? turn : undefined}
          verb="take"
        />
        <div class="pile-sign">
          <b>${t("fundstuecke.pile")}</b>
          <span>${t("fundstuecke.bag", { goods: sayPile(view.bag) })}</span>
          <${Details} title=${t("fundstuecke.pile")}>${() => html`<${Supply} view=${view} />`}<//>
        </div>
      </div>
    </div>
    <div class="yards" style=${{ "--seats": view.players.length }}>
      ${view.players.map((_, seat) => html`<${Yard} ...${props} seat=${seat} />`)}
    </div>`;
}

/** The seats that have gone out queue at the kerb, with the seat to move in front.
 * @param {{view: View}} props */
function Convoy({ view: { phase, picks, went_out: out, to_move: due } }) {
  const cardOf = (/** @type {number} */ seat) => picks[seat] ?? 0;
  const waiting = (phase === "thief" || phase === "vehicles" ? out : [])
    .filter((seat) => cardOf(seat) >= cardOf(due[0]))
    .sort((a, b) => cardOf(a) - cardOf(b));
  return html`<div class="convoy" data-spot="convoy" aria-hidden="true">
    ${waiting.map(
      (seat, place) =>
        html`<span key=${seat} class="seat-${seat}" style=${{ "--place": place }}>
          <${Art} of="fundstuecke/card-${cardOf(seat)}" />
        </span>`,
    )}
  </div>`;
}

/** An order is delivered by choosing it.
 * @param {{view: View, turn?: Turn, number: number}} props */
function OpenOrder({ view, turn, number }) {
  const move = `deliver ${number}`;
  const chosen = Boolean(turn?.moves.includes(move));
  const possible = turn && deliverable(turn.lastPreview).includes(move);
  const hauling = turn && view.phase !== "picks";
  return html`<${Order}
    edition=${view.edition}
    number=${number}
    spot="order-${number}"
    advice=${stakesIn(turn?.lastPreview)?.orders[number]}
    note=${chosen ? t("fundstuecke.delivering") : possible && t("fundstuecke.deliver_now")}
  >
    ${
      hauling &&
      html`<${Choice}
        turn=${turn}
        move=${move}
        look="delivery"
        label=${t("fundstuecke.do_deliver", { n: number })}
        chosen=${chosen}
        refusal=${
          chosen || possible ? null : (turn.preview?.refusals[move] ?? { say: "connecting" })
        }
        onPick=${() => turn.toggle(move)}
      />`
    }
  <//>`;
}

/** @param {{view: View}} props @returns {Markup} */
function Supply({ view }) {
  const values = Object.entries(view.edition.values).map(([kind, n]) => `${item(kind)} ${n}`);
  return html`<p>${sayPile(view.pile)}</p>
    <${Goods} pile=${view.pile} />
    <p>${t("fundstuecke.bag", { goods: sayPile(view.bag) })}</p>
    <p>${t("fundstuecke.values", { values: list(values) })}</p>`;
}
