/** @import {Turn} from "../../types.js" */
/** @import {View} from "./types.js" */
import { LISTING } from "../../shell/listing.js";
import { Art, html, upTo } from "../../shell/ui.js";
import { item, signed, t } from "../../shell/words.js";
import { Choice, Confirm, Consequences } from "../../table/parts.js";
import { picksOf } from "../../table/picks.js";
import { Good, Goods, Vehicle, cardName, wantsOf } from "./pieces.js";
import { stakesIn } from "./types.js";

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
  const chosen = move ? Number(move.slice(5)) : view.picks[view.seat ?? 0];
  const refusal = turn.active ? null : { say: "fundstuecke.card_played" };
  return html`<div class="choices">
    <div class="garage" role="group" aria-label=${t("fundstuecke.cards")}>
      ${upTo(LISTING.fundstuecke.constants.cards).map(
        (card) =>
          html`<${Choice}
            turn=${turn}
            move="pick ${card}"
            look="bare"
            refusal=${refusal}
            chosen=${card === chosen}
            onPick=${() => turn.only(`pick ${card}`)}
          >
            <${Vehicle} card=${card} named />
          <//>`,
      )}
    </div>
    ${
      turn.active &&
      html`<div class="verdict">
        <${Consequences}
          turn=${turn}
          names=${view.players}
          lines=${prospects(view, turn, chosen)}
        />
        <${Confirm}
          turn=${turn}
          refusal=${!move && { say: "fundstuecke.choose_card" }}
          onConfirm=${() => turn.send([move])}
        >
          ${
            move
              ? t("fundstuecke.do_pick", { card: cardName(chosen ?? 0) })
              : t("fundstuecke.choose_card")
          }
        <//>
      </div>`
    }
  </div>`;
}

/** @param {View} view @param {Turn} turn @param {number | null} card */
function prospects(view, { preview }, card) {
  const stakes = stakesIn(preview);
  if (!stakes) return [];
  const { beats, loses_to: losesTo, orders } = stakes;
  const reach = Object.keys(orders).filter((n) => orders[n].vehicles.includes(card ?? 0));
  const mixed = () =>
    [
      t("fundstuecke.ties_beat", { seats: beats }, view.players),
      t("fundstuecke.ties_lose", { seats: losesTo }, view.players),
    ].join(" ");
  const ties = !losesTo.length
    ? t("fundstuecke.ties_all")
    : !beats.length
      ? t("fundstuecke.ties_none")
      : mixed();
  return [
    card !== null && (card ? t("fundstuecke.carries", { n: card }) : t("fundstuecke.steals")),
    card &&
      reach.length > 0 &&
      t("fundstuecke.enough", { n: reach.length, numbers: reach.join(", ") }),
    ties,
  ];
}

/** A load or a theft, with its deliveries. @param {Props} props */
function Hauling({ view, turn }) {
  const { preview, moves, settled } = turn;
  const haul = moves.filter((move) => !move.startsWith("deliver"));
  const deliverable = Object.keys(preview?.options ?? {}).filter((move) =>
    move.startsWith("deliver"),
  );
  const deliveries = [...moves.filter((move) => move.startsWith("deliver")), ...deliverable];
  const outcomes = [...(preview?.story ?? []), ...Object.values(preview?.options ?? {}).flat()];
  const refusal = settled ? preview?.refusals.done : { say: "connecting" };
  const lines = (preview?.story ?? []).map(
    (said) => said.order && "gain" in said && t("fundstuecke.spends", said),
  );
  const gain = preview ? preview.view.scores[view.seat ?? 0] - view.scores[view.seat ?? 0] : 0;
  const undo = (/** @type {string} */ move) =>
    turn.choose(picksOf(moves.toSpliced(moves.lastIndexOf(move), 1)));

  return html`<div class="choices">
    <div class="haul">
      <${Sources} view=${view} turn=${turn} />
      <div class="load" role="group" aria-label=${t("fundstuecke.load")}>
        <${Art} of="fundstuecke/card-${view.picks[view.seat ?? 0]}" />
        ${upTo(view.room).map((slot) => {
          const kind = haul[slot]?.split(" ").at(-1);
          return kind
            ? html`<button
                class="bare"
                aria-label=${t("fundstuecke.put_back", { item: kind })}
                onClick=${() => undo(haul[slot])}
              >
                <${Good} kind=${kind} />
              </button>`
            : html`<span class="slot" />`;
        })}
      </div>
      <div class="deliveries">
        ${[...new Set(deliveries)].sort().map((move) => {
          const number = Number(move.slice(8));
          const outcome = outcomes.find((said) => said.order === number && "gain" in said);
          return html`<${Choice}
            key=${move}
            turn=${turn}
            move=${move}
            look="delivery"
            chosen=${moves.includes(move)}
            onPick=${() => turn.toggle(move)}
          >
            ${t("fundstuecke.do_deliver", { n: number })}<${Goods}
              pile=${outcome?.items ?? wantsOf(view.edition, number)}
            />
            ${outcome && html`<span class="tag gain">${signed(Number(outcome.gain))}</span>`}
          <//>`;
        })}
      </div>
    </div>
    <div class="verdict">
      <${Consequences}
        turn=${turn}
        names=${view.players}
        lines=${
          moves.length
            ? [...lines, t("fundstuecke.total", { gain: signed(gain) })]
            : [t("fundstuecke.haul_help")]
        }
      />
      <${Confirm}
        turn=${turn}
        refusal=${refusal}
        look=${deliverable.length ? "" : "primary"}
        onConfirm=${() => turn.send(turn.closed)}
      >
        ${t(deliverable.length ? "fundstuecke.do_skip" : "fundstuecke.do_done")}
      <//>
    </div>
  </div>`;
}

/** The pile, or for a thief each rival's stock. @param {Props} props */
function Sources({ view, turn }) {
  const sources =
    view.phase === "vehicles"
      ? [{ name: t("fundstuecke.pile"), verb: "take", pile: view.pile }]
      : view.players.map((name, seat) => ({
          name,
          verb: `steal ${seat}`,
          pile: seat === view.seat ? {} : view.stocks[seat],
        }));
  return sources.map(
    ({ name, verb, pile }) =>
      Object.keys(pile).length > 0 &&
      html`<div class="source" role="group" aria-label=${name}>
        <small class="name">${name}</small>
        <div>
          ${Object.entries(pile).map(([kind, count]) => {
            const move = `${verb} ${kind}`;
            const left = count - turn.moves.filter((other) => other === move).length;
            return html`<${Choice}
              turn=${turn}
              move=${move}
              look="bare"
              label="${left} ${item(kind, left)}"
              refusal=${turn.settled ? turn.preview?.refusals[move] : null}
              onPick=${() => turn.add(move)}
            >
              <${Good} kind=${kind} /><span class="count" aria-hidden="true">×${left}</span>
            <//>`;
          })}
        </div>
      </div>`,
  );
}
