/** @import {Turn} from "../../types.js" */
/** @import {BoardProps} from "./types.js" */
import { Art, classes, html } from "../../shell/ui.js";
import { sayPile, t } from "../../shell/words.js";
import { Nameplate, Progress } from "../../table/parts.js";
import { picksOf } from "../../table/picks.js";
import { Goods, Order, Vehicle } from "./pieces.js";
import { stakesIn } from "./types.js";

/** Lets a pointer take goods straight from the table.
 * @param {Turn | undefined} turn
 * @param {string} verb */
function reachFor(turn, verb) {
  if (!turn?.active) return {};
  return {
    marked: (/** @type {string} */ kind) =>
      turn.moves.filter((move) => move === `${verb} ${kind}`).length,
    onPick(/** @type {string} */ kind, /** @type {boolean} */ marked) {
      const move = `${verb} ${kind}`;
      if (marked) turn.choose(picksOf(turn.moves.toSpliced(turn.moves.lastIndexOf(move), 1)));
      else turn.add(move);
    },
  };
}

/** @param {BoardProps} props */
export function Board(props) {
  const { view, turn } = props;
  const stakes = stakesIn(turn?.active ? turn.preview : null);
  const order = (/** @type {number} */ number) =>
    html`<${Order}
      key=${number}
      edition=${view.edition}
      number=${number}
      advice=${stakes?.orders[number]}
    />`;
  const toCome = view.orders_left
    ? t("fundstuecke.orders_left", { n: view.orders_left })
    : t("fundstuecke.last");
  return html`<${Progress} view=${view} phases=${["picks", "thief", "vehicles"]}>
      <p
        class=${classes("gauge", !view.orders_left && view.phase !== "over" && "urgent")}
        data-spot="bag"
      >
        <${Art} of="fundstuecke/back" />
        <b>${toCome}</b>
      </p>
    <//>
    <ul class="orders" aria-label=${t("fundstuecke.orders")} data-spot="orders">
      ${view.open_orders.map(order)}
    </ul>
    <div class="kerb">
      <div class="lamp"><${Art} of="fundstuecke/lamp" /></div>
      <div class="pile" data-spot="pile">
        <${Goods}
          pile=${view.pile}
          values=${view.edition.values}
          ...${view.phase === "vehicles" && reachFor(turn, "take")}
        />
        <p>
          <b>${t("fundstuecke.pile")}</b>
          <span>${t("fundstuecke.bag", { goods: sayPile(view.bag) })}</span>
        </p>
      </div>
    </div>
    <div class="yards">
      ${view.players.map((_, seat) => html`<${Yard} ...${props} seat=${seat} />`)}
    </div>`;
}

/** @param {BoardProps & {seat: number}} props */
function Yard(props) {
  const { view, seat, turn } = props;
  const choosing = view.phase === "picks";
  const waiting = view.to_move.includes(seat);
  const home = !choosing && !view.went_out.includes(seat);
  const won = view.won_orders[seat];
  return html`<article class=${classes("yard", `seat-${seat}`, waiting && !choosing && "to-move")}>
    <div class="sign">
      <${Nameplate} ...${props} />
      <p class="score">
        ${view.scores[seat]}<span class="unseen"> ${t("fundstuecke.points")}</span>
      </p>
    </div>
    <div class=${classes("berth", home && "sent-home")}>
      ${
        !choosing && view.picks[seat] !== null
          ? html`<${Vehicle} card=${view.picks[seat]} />`
          : html`<span class="slot">${!waiting && html`<${Art} of="fundstuecke/back" />`}</span>`
      }
      <p class="doing">
        ${t(`fundstuecke.${choosing ? (waiting ? "choosing" : "chosen") : home ? "home" : "out"}`)}
        <small>${won.length > 0 && t("fundstuecke.won", { numbers: won.join(", ") })}</small>
      </p>
      <span class="token" data-spot="token-${seat}"
        ><${Art} of="fundstuecke/token" /><span class="unseen">${t("fundstuecke.token_word")}</span
        ><b>${view.tokens[seat]}</b></span
      >
    </div>
    <div class="stock" data-spot="stock-${seat}">
      <${Goods}
        pile=${view.stocks[seat]}
        ...${view.phase === "thief" && seat !== view.seat && reachFor(turn, `steal ${seat}`)}
      />
    </div>
  </article>`;
}
