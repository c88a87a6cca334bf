/** @import {Pile, Turn} from "../../types.js" */
import { html } from "../../shell/ui.js";
import { item, t } from "../../shell/words.js";
import { countOf } from "../../table/lesson.js";
import { Choice } from "../../table/parts.js";
import { Good } from "./pieces.js";

/** Goods as one counted stack for each kind. With a `turn`, a tap takes a good. A stack whose last
 * good was just stolen stays as an outline.
 * @param {{label: string, pile: Pile, values?: Pile, changes?: Pile,
 *   turn?: Turn, verb: string}} props */
export function Stacks({ label, pile, values, changes = {}, turn, verb }) {
  const stack = (/** @type {[string, number]} */ [kind, all]) => {
    const move = `${verb} ${kind}`;
    const count = all - countOf(turn?.moves ?? [], move);
    const face = html`<span class="unseen"
        >${turn && `${label}: `}${count} ${item(kind, count)}</span
      >
      <${Good} kind=${kind} count=${count} change=${Math.min(changes[kind] ?? 0, count)} />
      ${values && html`<small>${t("fundstuecke.worth", { n: values[kind] })}</small>`}`;
    if (!turn || !all) return html`<span key=${kind} class="heap ${kind}">${face}</span>`;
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
  const stolen = Object.keys(changes).flatMap((kind) => (changes[kind] < 0 ? [[kind, 0]] : []));
  return html`<div class="heaps" role="group" aria-label=${label}>
    ${Object.entries({ ...Object.fromEntries(stolen), ...pile }).map(stack)}
  </div>`;
}
