/** @import {Markup, Pile, Turn} from "../../types.js" */
/** @import {BoardProps, View} from "./types.js" */
import { Art, classes, html } from "../../shell/ui.js";
import { item, list, say, sayPile, t } from "../../shell/words.js";
import { countOf } from "../../table/lesson.js";
import { Badge, Choice, Details, Nameplate, SeatDetails, told } from "../../table/parts.js";
import { Good, Goods, Order, Vehicle, cardName } from "./pieces.js";
import { deliverable, stakesIn } from "./types.js";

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
  return html`<ul
      class="orders"
      tabindex="0"
      aria-label=${t("fundstuecke.orders")}
      data-spot="orders"
    >
      ${view.open_orders.map(
        (number) => html`<${OpenOrder} key=${number} view=${view} turn=${turn} number=${number} />`,
      )}
    </ul>
    <div class="kerb">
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

/** Goods as one counted stack for each kind. With a `turn`, a tap takes one.
 * @param {{label: string, pile: Pile, values?: Pile, turn?: Turn, verb: string}} props */
function Stacks({ label, pile, values, turn, verb }) {
  const stack = (/** @type {[string, number]} */ [kind, all]) => {
    const move = `${verb} ${kind}`;
    const count = all - countOf(turn?.moves ?? [], move);
    const face = html`<span class="unseen"
        >${turn && `${label}: `}${count} ${item(kind, count)}</span
      >
      <${Good} kind=${kind} count=${count} />
      ${values && html`<small>${t("fundstuecke.worth", { n: values[kind] })}</small>`}`;
    if (!turn) return html`<span key=${kind} class="heap ${kind}">${face}</span>`;
    const refusal = turn.lastPreview?.refusals[move];
    return html`<${Choice}
      key=${kind}
      turn=${turn}
      move=${move}
      look="heap bare ${kind}"
      refusal=${refusal}
      onPick=${() => turn.add(move)}
    >
      ${face}
    <//>`;
  };
  return html`<div class="heaps" role="group" aria-label=${label}>
    ${Object.entries(pile).map(stack)}
  </div>`;
}

/** What a seat is doing in this round. @param {View} view @param {number} seat */
function doing(view, seat) {
  if (view.phase === "picks") return view.to_move.includes(seat) ? "choosing" : "chosen";
  return view.went_out.includes(seat) ? "out" : "home";
}

/** The swap that a tie of this round brought the seat. Without it, the lower token would seem to
 * have lost. @param {BoardProps & {seat: number}} props */
function swapOf({ view, story, seat }) {
  const round =
    view.phase === "picks" ? [] : story.slice(story.findLastIndex((said) => said.picks));
  return told(round, "fundstuecke.swap").find((said) => [said.seat, said.other].includes(seat));
}

/** @param {BoardProps & {seat: number}} props */
function Yard(props) {
  const { view, seat, turn } = props;
  const state = doing(view, seat);
  const card = view.phase === "picks" ? null : view.picks[seat];
  const won = view.won_orders[seat];
  const swap = swapOf(props);
  const robbing = turn?.active && view.phase === "thief" && seat !== view.seat;
  return html`<article
    class=${classes(
      "yard",
      `seat-${seat}`,
      state === "out" && view.to_move.includes(seat) && "to-move",
    )}
  >
    <div class="sign">
      <${Nameplate} ...${props} /><${Badge} ...${props} />
      <p class="score">
        ${view.scores[seat]}<span class="unseen"> ${t("fundstuecke.points")}</span>
      </p>
      <${SeatDetails} ...${props}>${() => html`<${Belongings} ...${props} />`}<//>
    </div>
    <div class=${classes("berth", state === "home" && "sent-home")}>
      ${
        card === null
          ? html`<span class="slot"
              >${state === "chosen" && html`<${Art} of="fundstuecke/back" />`}</span
            >`
          : html`<${Vehicle} card=${card} />`
      }
      <p class="doing">
        ${t(`fundstuecke.${state}`)}
        <small>${won.length > 0 && t("fundstuecke.won", { n: won.length })}</small>
      </p>
      <span
        class=${classes("token", swap && "swapped")}
        title=${swap && say(swap, view.players)}
        data-spot="token-${seat}"
        ><${Art} of="fundstuecke/token" /><span class="unseen">${t("fundstuecke.token_word")}</span
        ><b>${view.tokens[seat]}</b></span
      >
    </div>
    <div class="stock" data-spot="stock-${seat}">
      <${Stacks}
        label=${view.players[seat]}
        pile=${view.stocks[seat]}
        turn=${robbing ? turn : undefined}
        verb="steal ${seat}"
      />
    </div>
  </article>`;
}

/** A yard in words. @param {BoardProps & {seat: number}} props */
function Belongings(props) {
  const { view, seat } = props;
  const swap = swapOf(props);
  const card = view.phase === "picks" ? null : view.picks[seat];
  const state = t(`fundstuecke.${doing(view, seat)}`);
  return html`<p>
      ${t("fundstuecke.standing", { n: view.scores[seat], token: view.tokens[seat] })}${" "}
      ${t("fundstuecke.this_round", {
        doing: card === null ? state : `${cardName(card)}, ${state}`,
      })}
    </p>
    ${swap && html`<p>${t("fundstuecke.swapped")} ${say(swap, view.players)}</p>`}
    <p><b>${t("fundstuecke.part.goods")}:</b> ${sayPile(view.stocks[seat])}</p>
    <${Goods} pile=${view.stocks[seat]} />
    <p><b>${t("fundstuecke.won", { n: view.won_orders[seat].length })}</b></p>
    <ul class="orders">
      ${view.won_orders[seat].map(
        (number) => html`<${Order} edition=${view.edition} number=${number} />`,
      )}
    </ul>`;
}

/** @param {{view: View}} props @returns {Markup} */
function Supply({ view }) {
  const values = Object.entries(view.edition.values).map(([kind, n]) => `${item(kind)} ${n}`);
  return html`<p>${sayPile(view.pile)}</p>
    <${Goods} pile=${view.pile} />
    <p>${t("fundstuecke.bag", { goods: sayPile(view.bag) })}</p>
    <p>${t("fundstuecke.values", { values: list(values) })}</p>`;
}
