/** @import {Phrase, Turn} from "../../types.js" */
/** @import {View} from "./types.js" */
import { html, spread, sum } from "../../shell/ui.js";
import { t } from "../../shell/words.js";
import { Choice, Confirm, Consequences, told } from "../../table/parts.js";
import { Card, Cards } from "./cards.js";
import { stakesIn } from "./types.js";

/** @typedef {{view: View, turn: Turn}} Props */

/** @param {Props} props */
export function Choices(props) {
  const { view, turn } = props;
  if (view.phase === "safes" && !view.buyers.includes(view.seat ?? -1))
    return html`<${Keeping} ...${props} />`;
  if (view.phase === "windows" && turn.active) return html`<${Showing} ...${props} />`;
  if (view.phase === "buying" && turn.active) return html`<${Buying} ...${props} />`;
  return html`<div class="choices"><${Hand} ...${props} /></div>`;
}

/** @param {{view: View}} props */
export function Secrets({ view }) {
  return html`<b class="name">${view.players[view.seat ?? 0]}</b
    ><${Cards} pile=${view.hand} spreadOut />`;
}

/** @param {Props & {verb?: string}} props */
function Hand({ view, turn, verb }) {
  const picks = turn.plan.length ? turn.plan : turn.draft;
  const refusal = !verb
    ? { say: "klunker.not_now" }
    : turn.plan.length
      ? { say: "klunker.lined_up" }
      : null;
  // As a plan is played the hand shrinks, so its cards are counted afresh.
  const placeOf = (/** @type {string} */ move, /** @type {number} */ copy) =>
    turn.plan.length
      ? (picks.flatMap((pick, i) => (pick.move === move ? [i] : []))[copy] ?? -1)
      : turn.placeOf(move, copy);
  return html`<div
    class="hand"
    role="group"
    aria-label=${t("klunker.hand")}
    data-spot="hand-${view.seat}"
  >
    ${spread(view.hand ?? {}).map(({ kind, copy }) => {
      const move = `${verb} ${kind}`;
      const place = placeOf(move, copy);
      return html`<${Choice}
        key="${kind}${copy}"
        turn=${turn}
        move=${move}
        look="bare"
        refusal=${refusal}
        chosen=${place >= 0}
        onPick=${() => turn.toggle(move, copy)}
      >
        <${Card} kind=${kind} named />${
          place >= 0 &&
          html`<span class="order-mark" aria-hidden="true"
            >${verb === "keep" ? place + 1 : "✓"}</span
          >`
        }
      <//>`;
    })}
    ${!Object.keys(view.hand ?? {}).length && html`<p class="aside">${t("klunker.empty_hand")}</p>`}
  </div>`;
}

/** @param {Phrase[] | undefined} story */
const cashIn = (story = []) => told(story, "klunker.cash");

/** @param {Phrase[] | undefined} story */
const completes = (story) =>
  cashIn(story)
    .map((cash) => t("klunker.completes", cash))
    .join(" ");

/** @param {Turn} turn */
function rates({ preview }) {
  const stakes = stakesIn(preview);
  if (!stakes?.kinds) return "";
  const { kinds, rate, rate_with_new_kind: next } = stakes;
  const later = next === rate ? "" : t("klunker.next_rate", { rate: next });
  return `${t("klunker.rate", { n: kinds, rate })} ${later}`;
}

/** @param {Props} props */
function Showing({ view, turn }) {
  const { draft, preview } = turn;
  const mustShow = !draft.length && !view.legal_moves.includes("done");
  const pays = (stakesIn(preview)?.window_pays ?? []).map((n, seat) =>
    n
      ? t(seat === view.seat ? "klunker.pays_you" : "klunker.pays_other", { seat, n }, view.players)
      : "",
  );
  const lines = pays.some(Boolean)
    ? pays
    : [t(draft.length ? "klunker.pays_nobody" : "klunker.window_help")];
  return html`<div class="choices">
    <${Hand} view=${view} turn=${turn} verb="show" />
    <div class="verdict">
      <${Consequences} turn=${turn} names=${view.players} lines=${lines} />
      <${Confirm}
        turn=${turn}
        refusal=${mustShow && (preview?.refusals.done ?? { say: "klunker.must_show" })}
        onConfirm=${() => turn.send(turn.closed)}
      >
        ${
          draft.length
            ? t("klunker.do_show", { n: draft.length })
            : t(mustShow ? "klunker.choose_cards" : "klunker.do_nothing")
        }
      <//>
    </div>
  </div>`;
}

/** @param {Props} props */
function Keeping({ view, turn }) {
  const { draft, plan, preview } = turn;
  const pass = { move: turn.closer ?? "", copy: 0 };
  const ready = Object.values(preview?.options ?? {})
    .map(completes)
    .filter(Boolean);
  const lines = plan.length
    ? [t(plan.at(-1)?.move === "pass" ? "klunker.plan_pass" : "klunker.plan")]
    : draft.length
      ? [completes(preview?.story), rates(turn)]
      : [
          ready.length
            ? t("klunker.set_ready")
            : t("klunker.safe_help", { place: view.buyers.length + 1 }),
          rates(turn),
        ];
  return html`<div class="choices">
    <${Hand} view=${view} turn=${turn} verb="keep" />
    <div class="verdict">
      <${Consequences} turn=${turn} names=${view.players} lines=${lines} />
      <div class="buttons even">
        ${
          plan.length
            ? html`<${Confirm}
                key="cancel"
                turn=${turn}
                look="cancel"
                onConfirm=${() => turn.lineUp([])}
                >${t("klunker.cancel")}<//
              >`
            : html`<${Confirm}
                  key="keep"
                  turn=${turn}
                  refusal=${!draft.length && { say: "klunker.choose_cards" }}
                  onConfirm=${() => turn.lineUp(draft)}
                  >${t("klunker.do_keep")}<//
                >
                <${Confirm}
                  key="pass"
                  turn=${turn}
                  look="pass"
                  onConfirm=${() => turn.lineUp([...draft, pass])}
                  >${t(draft.length ? "klunker.do_keep_pass" : "klunker.do_pass")}<//
                >`
        }
      </div>
    </div>
  </div>`;
}

/** @param {Props} props */
function Buying({ view, turn }) {
  const { preview } = turn;
  const [chosen] = turn.moves;
  /** @param {string} move @param {import("../../types.js").Markup} face */
  const offer = (move, face) =>
    html`<${Choice}
      turn=${turn}
      move=${move}
      look="offer"
      chosen=${move === chosen}
      onPick=${() => turn.only(move)}
      refusal=${
        view.legal_moves.includes(move)
          ? null
          : (preview?.refusals[move] ?? { say: "klunker.not_now" })
      }
      >${face}<//
    >`;
  const sellers = view.players.map((name, seat) => {
    const paid = sum(cashIn(preview?.options[`buy ${seat}`]).map((cash) => cash.n ?? 0));
    const own = seat === view.seat;
    return (
      Object.keys(view.windows[seat]).length > 0 &&
      offer(
        `buy ${seat}`,
        html`<b class="name">${own ? t("klunker.own") : name}</b
          ><${Cards} pile=${view.windows[seat]} />
          <small
            >${t(own ? "klunker.free" : "klunker.costs")}${" "}
            ${paid > 0 && html`<span class="tag gain">+${paid}</span>`}</small
          >`,
      )
    );
  });
  const after = stakesIn(preview)?.rate_after[Number(chosen?.slice(4))];
  const lines = !chosen
    ? [rates(turn)]
    : chosen === "pass"
      ? [t("klunker.pass_ends")]
      : [
          completes(preview?.options[chosen]) || t("klunker.completes_nothing"),
          after && t("klunker.rate_after", { rate: after }),
        ];
  return html`<div class="choices">
    <div class="offers" role="group" aria-labelledby="prompt">
      ${sellers}
      ${offer(
        "pass",
        html`<b>${t("klunker.pass_word")}</b><small>${t("klunker.ends_all")}</small>`,
      )}
    </div>
    <div class="verdict">
      <div class="secrets">
        <small>${t("klunker.hand")}</small><${Cards} pile=${view.hand} spreadOut />
      </div>
      <${Consequences} turn=${turn} names=${view.players} lines=${lines} />
      <${Confirm}
        turn=${turn}
        refusal=${!chosen && { say: "klunker.choose_window" }}
        onConfirm=${() => turn.send([chosen])}
      >
        ${t(
          !chosen
            ? "klunker.choose_window"
            : chosen === "pass"
              ? "klunker.do_end"
              : "klunker.do_buy",
        )}
      <//>
    </div>
  </div>`;
}
