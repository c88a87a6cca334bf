// A seat: its card, its token and its stock.
/** @import {Phrase} from "../../types.js" */
/** @import {BoardProps, View} from "./types.js" */
import { isCompact } from "../../shell/screen.js";
import { Art, classes, html, merge, sum } from "../../shell/ui.js";
import { say, sayPile, signed, t } from "../../shell/words.js";
import { Badge, Counter, Nameplate, SeatDetails, told } from "../../table/parts.js";
import { Goods, NoThief, Order, Token, Vehicle, cardName } from "./pieces.js";
import { Stacks } from "./stacks.js";
import { rests } from "./types.js";

/** What a seat is doing in this round. @param {View} view @param {number} seat */
function doing(view, seat) {
  if (view.phase === "picks") return view.to_move.includes(seat) ? "choosing" : "chosen";
  return view.went_out.includes(seat) ? "out" : "home";
}

/** The seat's swap of tokens in this round, if any. The winner of a tie gets the higher token, so
 * an unmarked swap would make the winner look like the loser.
 * @param {BoardProps & {seat: number}} props */
function swapOf({ view, story, seat }) {
  const round =
    view.phase === "picks" ? [] : story.slice(story.findLastIndex((said) => said.picks));
  return told(round, "fundstuecke.swap").find((said) => [said.seat, said.other].includes(seat));
}

/** The goods that a seat has fetched, less those that were stolen from it.
 * @param {Phrase[]} recent @param {number} seat */
function changesAt(recent, seat) {
  const hauls = recent.filter((said) => /\.(take|steal)$/.test(said.say));
  return merge(
    hauls.flatMap((said) => {
      const sign = Number(said.seat === seat) - Number(said.other === seat);
      return Object.entries(said.items ?? {}).map(([kind, n]) => ({ [kind]: sign * n }));
    }),
  );
}

/** The seat's card of the last round, shown while the next cards are picked.
 * @param {BoardProps & {seat: number}} props */
function LastCard({ view, story, seat }) {
  const from = story.findLastIndex((said) => said.picks);
  if (view.phase !== "picks" || from < 0) return null;
  const card = story[from].picks[seat];
  const isHome = told(story.slice(from), "fundstuecke.tie").some((tie) =>
    tie.seats?.includes(seat),
  );
  const label = t(`fundstuecke.last_card${isHome ? ".home" : ""}`, { card: cardName(card) });
  return html`<span
    class=${classes("last-card", isHome && "struck")}
    role="img"
    aria-label=${label}
    title=${label}
    ><${Art} of="fundstuecke/card-${card}"
  /></span>`;
}

/** The points of the orders that the seat has just delivered, or else its badge.
 * @param {BoardProps & {seat: number}} props */
function Deliveries(props) {
  const { recent, seat } = props;
  const own = told(recent, "fundstuecke.deliver").filter((said) => said.seat === seat);
  const points = signed(sum(own.map((said) => said.n ?? 0)));
  return html`${own.length > 0 && html`<span class="receipt" aria-hidden="true">${points}</span>`}
  ${!(own.length && isCompact()) && html`<${Badge} ...${props} />`}`;
}

/** @param {BoardProps & {seat: number}} props */
export function Yard(props) {
  const { view, seat, turn } = props;
  const state = doing(view, seat);
  const card = view.phase === "picks" ? null : view.picks[seat];
  const won = view.won_orders[seat];
  const aside = rests(view, seat)
    ? t("fundstuecke.resting")
    : won.length > 0 && t("fundstuecke.won", { n: won.length });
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
      <${Nameplate} ...${props} />
      <${Deliveries} ...${props} />${isCompact() && html`<${LastCard} ...${props} />`}
      <p class="score" data-spot="score-${seat}">
        <${Counter} n=${view.scores[seat]} /><span class="unseen"> ${t("fundstuecke.points")}</span>
      </p>
      <${SeatDetails} ...${props}>${() => html`<${Belongings} ...${props} />`}<//>
    </div>
    <div class=${classes("berth", state === "home" && "sent-home")}>
      ${
        card === null
          ? html`<span class="slot"
              >${state === "chosen" && html`<${Art} of="fundstuecke/back" />`}${
                rests(view, seat) && html`<${NoThief} />`
              }</span
            >`
          : html`<${Vehicle} card=${card} />`
      }
      <p class="doing">
        ${t(`fundstuecke.${state}`)}
        <small>${aside}</small>
      </p>
      ${!isCompact() && html`<${LastCard} ...${props} />`}
      <${Token}
        n=${view.tokens[seat]}
        swap=${swap && say(swap, view.players)}
        spot="token-${seat}"
      />
    </div>
    <div class="stock" data-spot="stock-${seat}">
      <${Stacks}
        label=${view.players[seat]}
        pile=${view.stocks[seat]}
        changes=${changesAt(props.recent, seat)}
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
    ${rests(view, seat) && html`<p>${t("fundstuecke.rests", { seat }, view.players)}</p>`}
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
