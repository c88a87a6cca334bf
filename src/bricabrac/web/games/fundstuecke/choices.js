/** @import {Phrase, Turn} from "../../types.js" */
/** @import {View} from "./types.js" */
import { LISTING } from "../../shell/listing.js";
import { Art, classes, html, sum, upTo } from "../../shell/ui.js";
import { signed, t } from "../../shell/words.js";
import { Choice, Confirm, Consequences } from "../../table/parts.js";
import { picksOf } from "../../table/picks.js";
import { Good, Vehicle, cardName } from "./pieces.js";
import { deliverable, rests, stakesIn } from "./types.js";

/** @typedef {{view: View, turn: Turn}} Props */

/** @param {Props} props */
export function Choices(props) {
  const hauling = props.turn.active && props.view.phase !== "picks";
  return html`<${hauling ? Hauling : Picking} ...${props} />`;
}

/** @param {{view: View}} props */
export function Secrets({ view }) {
  const card = view.picks[view.seat ?? 0];
  return html`<b class="name">${view.players[view.seat ?? 0]}</b
    >${card === null ? html`<span class="slot" />` : html`<${Vehicle} card=${card} />`}`;
}

/** @param {Props} props */
function Picking({ view, turn }) {
  const [move] = turn.moves;
  const chosen = move?.startsWith("pick") ? Number(move.slice(5)) : view.picks[view.seat ?? 0];
  const isResting = (/** @type {number} */ card) => card === 0 && rests(view, view.seat ?? 0);
  const refusal = (/** @type {number} */ card) =>
    turn.active
      ? isResting(card) && { say: "fundstuecke.thief_rests" }
      : { say: "fundstuecke.card_played" };
  const label = move
    ? t("fundstuecke.do_pick", { card: cardName(chosen ?? 0) })
    : t("fundstuecke.choose_card");
  return html`<div class="garage pieces" role="group" aria-label=${t("fundstuecke.cards")}>
      ${upTo(LISTING.fundstuecke.constants.cards).map(
        (card) =>
          html`<${Choice}
            turn=${turn}
            move="pick ${card}"
            look=${classes("bare", isResting(card) && "resting")}
            refusal=${refusal(card)}
            chosen=${card === chosen}
            onPick=${() => turn.only(`pick ${card}`)}
          >
            <${Vehicle} card=${card} named />
          <//>`,
      )}
    </div>
    <${Consequences} turn=${turn} names=${view.players} lines=${prospects(view, turn, chosen)} />
    ${
      turn.active &&
      html`<div class="actions">
        <${Confirm}
          turn=${turn}
          moves=${turn.moves}
          refusal=${!move && { say: "fundstuecke.choose_card" }}
          label=${label}
        />
      </div>`
    }`;
}

/** @param {View} view @param {Turn} turn @param {number | null} card */
function prospects(view, { preview }, card) {
  const stakes = stakesIn(preview);
  if (!stakes) return [];
  const { beats, loses_to: losesTo, orders } = stakes;
  const reach = Object.keys(orders).filter((n) => orders[n].vehicles.includes(card ?? 0));
  // Name the seats that win a tie against the player, or those that lose it, whichever are fewer.
  const ties =
    losesTo.length <= beats.length
      ? t(
          `fundstuecke.${losesTo.length ? "ties_lose" : "ties_all"}`,
          { seats: losesTo },
          view.players,
        )
      : t(
          `fundstuecke.${beats.length ? "ties_beat" : "ties_none"}`,
          { seats: beats },
          view.players,
        );
  const enough = reach.length > 2 ? "fundstuecke.enough_many" : "fundstuecke.enough";
  const willRest = view.edition.thief_rests && view.orders_left > 0;
  const steals = willRest ? "fundstuecke.steals_and_rests" : "fundstuecke.steals";
  return [
    card !== null && t(card ? "fundstuecke.carries" : steals, { n: card }),
    card && reach.length > 0 && t(enough, { n: reach.length, order: reach[0], second: reach[1] }),
    ties,
  ];
}

/** A load or a theft, with its deliveries. The goods and orders are chosen on the board.
 * @param {Props} props */
function Hauling({ view, turn }) {
  const { preview, lastPreview, draft, moves } = turn;
  const seat = view.seat ?? 0;
  const haul = draft.filter(({ move }) => !move.startsWith("deliver"));
  const room = task(view).n ?? 0;
  const options = lastPreview?.options ?? {};
  // An order that pays less than its goods are worth is no cause for a reminder.
  const orders = deliverable(lastPreview).some((move) => Number(options[move][0].gain) > 0);
  const loot = canTake(Object.keys(options));
  const gain = preview && preview.view.scores[seat] - view.scores[seat];
  const lines = [
    preview && moves.length && t("fundstuecke.gain", { gain: signed(gain ?? 0) }),
    preview && orders
      ? t("fundstuecke.deliver_help")
      : preview && loot && t(`fundstuecke.${view.phase}_help`),
  ];
  const skipped = orders ? "order" : loot && view.phase === "thief" && "loot";
  const putBack = (/** @type {string} */ move) =>
    turn.choose(picksOf(moves.toSpliced(moves.lastIndexOf(move), 1)));
  const slot = (/** @type {number} */ place) => {
    if (!haul[place]) return html`<span key=${place} class="slot" />`;
    const { move, copy } = haul[place];
    const kind = move.split(" ").at(-1);
    return html`<button
      key="${move} ${copy}"
      class="bare"
      aria-label=${t("fundstuecke.put_back", { item: kind })}
      onClick=${() => putBack(move)}
    >
      <${Good} kind=${kind} />
    </button>`;
  };

  return html`<div class="load pieces" role="group" aria-label=${t("fundstuecke.load")}>
      <${Art} of="fundstuecke/card-${view.picks[seat]}" />${upTo(room).map(slot)}
    </div>
    <${Consequences} turn=${turn} names=${view.players} lines=${lines} />
    <div class="actions">
      <${Confirm}
        turn=${turn}
        moves=${turn.closed}
        refusal=${preview ? preview.refusals.done : { say: "connecting" }}
        question=${skipped && t(`fundstuecke.skip.${skipped}`)}
        label=${t("fundstuecke.do_done")}
      />
    </div>`;
}

/** @param {string[]} moves */
const canTake = (moves) => moves.some((move) => /^(take|steal)/.test(move));

/** @param {View} view @returns {Phrase} */
export function task({ phase, legal_moves: legal, room, pile }) {
  if (phase === "picks") return { say: "fundstuecke.task.picks" };
  if (!canTake(legal)) return { say: `fundstuecke.task.${legal.length > 1 ? "deliver" : "done"}` };
  const n = phase === "thief" ? room : Math.min(room, sum(Object.values(pile)));
  return { say: `fundstuecke.task.${phase}`, n };
}

/** @param {View} view @returns {Phrase} */
export function wait({ phase, room, pile }) {
  const loaded = phase === "vehicles" && !(room && Object.keys(pile).length);
  return { say: `fundstuecke.wait.${loaded ? "orders" : phase}` };
}
