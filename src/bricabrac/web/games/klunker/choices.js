/** @import {Phrase, Pile, Turn} from "../../types.js" */
/** @import {View} from "./types.js" */
import { html, spread } from "../../shell/ui.js";
import { item, list, t } from "../../shell/words.js";
import { Choice, Confirm, Consequences, told } from "../../table/parts.js";
import { picksOf } from "../../table/picks.js";
import { Card, Cards } from "./cards.js";
import { stakesIn } from "./types.js";

/** @typedef {{view: View, turn: Turn}} Props */

/** @param {Props} props */
export function Choices(props) {
  const Step = stepOf(props);
  const verb =
    Step === Showing ? "show" : Step === Keeping || Step === LinedUp ? "keep" : undefined;
  return html`<${Hand} ...${props} verb=${verb} /><${Step} ...${props} />`;
}

/** @param {Props} props */
function stepOf({ view, turn }) {
  if (view.phase === "safes" && !view.buyers.includes(view.seat ?? -1))
    return turn.lineUp.isBusy ? LinedUp : Keeping;
  if (!turn.active) return Idle;
  return view.phase === "windows" ? Showing : Buying;
}

/** @param {{view: View}} props */
export function Secrets({ view }) {
  return html`<b class="name">${view.players[view.seat ?? 0]}</b
    ><${Cards} pile=${view.hand} spreadOut />`;
}

/** Whether the line-up can still be changed. @param {Turn} turn */
const canChange = ({ lineUp, isScripted }) =>
  !isScripted && ["sending", "stored"].includes(lineUp.status);

/** Take a move out of the line-up, or put it back.
 * @param {Turn} turn @param {string} move @param {number} place In the line-up, or -1. */
const amend = ({ lineUp }, move, place) =>
  place < 0 ? lineUp.restore(move) : lineUp.remove(place);

/** @param {Props & {verb?: string}} props */
function Hand({ view, turn, verb }) {
  const { isBusy, moves } = turn.lineUp;
  const picks = isBusy ? picksOf(moves) : turn.draft;
  const isFixed = !verb || (isBusy && !canChange(turn));
  /** @param {string} move @param {number} place In the draft or the line-up, or -1. */
  const refusalAt = (move, place) => {
    if (isFixed) return { say: "klunker.not_now" };
    const isNew = isBusy && place < 0 && !turn.lineUp.removed.includes(move);
    return isNew && { say: "klunker.lined_up" };
  };
  const kept = picks.filter((pick) => pick.move.startsWith("keep"));
  const orderMatters = new Set(kept.map((pick) => pick.move)).size > 1;
  const cards = spread(view.hand ?? {});
  return html`<div
    class="hand pieces"
    role="group"
    aria-label=${t("klunker.hand")}
    data-spot="hand-${view.seat}"
    style=${{ "--cards": view.edition.hand_size }}
  >
    ${cards.map(({ kind, copy }) => {
      const move = `${verb} ${kind}`;
      const place = picks.findIndex((pick) => pick.move === move && pick.copy === copy);
      const mark = orderMatters && place >= 0 ? t(`place.${place + 1}`) : "✓";
      return html`<${Choice}
        key="${kind}${copy}"
        turn=${turn}
        move=${move}
        copy=${copy}
        look="bare"
        refusal=${refusalAt(move, place)}
        chosen=${place >= 0}
        onPick=${() => (isBusy ? amend(turn, move, place) : turn.toggle(move, copy))}
      >
        <${Card} kind=${kind} named />${place >= 0 && html`<span class="order-mark">${mark}</span>`}
      <//>`;
    })}
    ${!cards.length && html`<p class="aside">${t("klunker.empty_hand")}</p>`}
  </div>`;
}

/** @param {Phrase[] | undefined} story */
const completes = (story = []) =>
  told(story, "klunker.cash")
    .map((cash) => t("klunker.completes", cash))
    .join(" ");

/** What a set pays at this rate, as text. It also names the player's kinds that always pay in full.
 * @param {View} view @param {number} rate @param {Pile} [bought] */
function payment({ edition, hand, safes, seat }, rate, bought) {
  const [full] = edition.payouts;
  const piles = [hand, safes[seat ?? 0], bought];
  const own = edition.always_full_price.filter((kind) => piles.some((pile) => pile?.[kind]));
  const kinds = list(own.map((kind) => item(kind, 2)));
  return kinds && rate !== full ? t("klunker.rate_but", { rate, kinds, n: full }) : rate;
}

/** @param {Props} props */
function rates({ view, turn }) {
  const stakes = stakesIn(turn.preview);
  if (!stakes?.kinds || turn.lesson) return "";
  const facts = { n: stakes.kinds, rate: payment(view, stakes.rate) };
  return t(turn.draft.length ? "klunker.rate_after" : "klunker.rate", facts);
}

/** @param {Props} props */
const Idle = ({ view, turn }) =>
  html`<${Consequences} turn=${turn} names=${view.players} lines=${[]} />`;

/** @param {Props} props */
function Showing({ view, turn }) {
  const { draft, preview } = turn;
  const mustShow = !draft.length && !view.legal_moves.includes("done");
  const pays = stakesIn(preview)?.window_pays ?? [];
  const gifts = view.players.flatMap((_, seat) =>
    pays[seat] && seat !== view.seat
      ? t("klunker.pays_other", { seat, n: pays[seat] }, view.players)
      : [],
  );
  const own = pays[view.seat ?? 0];
  const lines = pays.some(Boolean)
    ? [
        gifts.length && t("klunker.pays_others", { who: list(gifts) }),
        own && t("klunker.pays_you", { n: own }),
      ]
    : [preview && t(draft.length ? "klunker.pays_nobody" : "klunker.window_help")];
  const label = draft.length
    ? t("klunker.do_show", { n: draft.length })
    : t(mustShow ? "klunker.choose_cards" : "klunker.do_nothing");
  return html`<${Consequences} turn=${turn} names=${view.players} lines=${lines} />
    <div class="actions">
      <${Confirm}
        turn=${turn}
        moves=${turn.closed}
        refusal=${mustShow && (preview?.refusals.done ?? { say: "klunker.must_show" })}
        label=${label}
      />
    </div>`;
}

/** @param {Props} props */
function Keeping(props) {
  const { view, turn } = props;
  const { draft, closing, preview } = turn;
  const moves = closing ? turn.closed : turn.moves;
  const ready = Object.values(preview?.options ?? {}).some(completes);
  const help = !turn.active
    ? !turn.isScripted && !turn.sent && t("klunker.line_up_help")
    : ready && !closing
      ? t("klunker.set_ready")
      : t("klunker.safe_help", { place: view.buyers.length + 1 });
  const lines = [draft.length ? completes(preview?.story) : help, rates(props)];
  const label = !draft.length
    ? t(closing ? "klunker.do_pass" : "klunker.choose")
    : t(closing ? "klunker.do_keep_pass" : "klunker.do_keep", { n: draft.length });
  return html`<${Consequences} turn=${turn} names=${view.players} lines=${lines} />
    <div class="actions">
      <${Choice}
        turn=${turn}
        move="pass"
        look="pass"
        chosen=${closing}
        onPick=${() => turn.choose(draft, !closing)}
      >
        ${t("klunker.close")}
      <//>
      <${Confirm}
        turn=${turn}
        moves=${moves}
        oneByOne
        refusal=${!moves.length && { say: "klunker.choose_or_close" }}
        label=${label}
      />
    </div>`;
}

/** @param {Props} props */
function LinedUp({ view, turn }) {
  const { status, moves } = turn.lineUp;
  const closes = moves.at(-1) === "pass";
  const cards = moves.length - Number(closes);
  const plan = !cards ? "klunker.plan_close" : closes ? "klunker.plan_pass" : "klunker.plan";
  const lines =
    status === "stored"
      ? [t(plan), cards && canChange(turn) && t("klunker.plan_help")]
      : [t(`line_up.${status}`)];
  const flip = () => amend(turn, "pass", closes ? cards : -1);
  return html`<${Consequences} turn=${turn} names=${view.players} lines=${lines} />
    <div class="actions">
      ${
        canChange(turn) &&
        html`${
            (closes || turn.lineUp.removed.includes("pass")) &&
            html`<${Choice} turn=${turn} move="pass" look="pass" chosen=${closes} onPick=${flip}>
              ${t("klunker.close")}
            <//>`
          }
          <button class="cancel" onClick=${() => turn.lineUp.set([])}>
            ${t("klunker.cancel")}
          </button>`
      }
    </div>`;
}

/** @param {Props} props */
function Buying(props) {
  const { view, turn } = props;
  const { preview } = turn;
  const [chosen] = turn.moves;
  const seat = Number(chosen?.slice(4));
  const after = stakesIn(preview)?.rate_after[seat];
  const lines = !chosen
    ? [rates(props)]
    : chosen === "pass"
      ? [
          t("klunker.pass_ends"),
          t(view.deck_is_short ? "klunker.pass_last" : "klunker.pass_starts"),
        ]
      : after
        ? [
            completes(preview?.options[chosen]) || t("klunker.completes_nothing"),
            !turn.lesson &&
              t("klunker.rate_after", { rate: payment(view, after, view.windows[seat]) }),
          ]
        : [];
  const action = chosen === "pass" ? "do_end" : seat === view.seat ? "do_take" : "do_buy";
  return html`<${Consequences} turn=${turn} names=${view.players} lines=${lines} />
    <div class="actions">
      <${Choice}
        turn=${turn}
        move="pass"
        look="pass"
        chosen=${chosen === "pass"}
        refusal=${view.legal_moves.includes("pass") ? null : { say: "klunker.must_buy" }}
        onPick=${() => turn.only("pass")}
      >
        ${t("klunker.pass_word")}
      <//>
      <${Confirm}
        turn=${turn}
        moves=${turn.moves}
        refusal=${!chosen && task(view)}
        label=${t(`klunker.${chosen ? action : "choose"}`, { seat }, view.players)}
      />
    </div>`;
}

/** @param {View} view @returns {Phrase} */
export function task({ phase, legal_moves: legal }) {
  const [mayEnd, mayAct] = [/^(done|pass)$/, / /].map((kind) =>
    legal.some((move) => kind.test(move)),
  );
  return { say: `klunker.task.${phase}${!mayAct ? ".end" : mayEnd ? "" : ".must"}` };
}
