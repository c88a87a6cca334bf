// What the games' boards and choices are built from.
/** @import {BoardProps, Markup, Phrase, Turn, View} from "../types.js" */
import { Icon, classes, html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";

/** @param {BoardProps & {seat: number}} props */
export function Nameplate({ view, seats, seat, turn }) {
  const { bot, stand_in: standIn, away_since: away } = seats[seat];
  const playing = view.phase !== "over";
  const level = t("room.bot", { level: t(`level.${bot ?? "normal"}`) });
  const badge = html`<span class="badge" role="img" aria-label=${level}
    ><${Icon} name="bot"
  /></span>`;
  return html`<h3 class="nameplate">
    ${view.winners.includes(seat) && html`<${Icon} name="crown" />`}
    <span class="name">${view.players[seat]}</span>
    ${(bot || (standIn && playing)) && badge}
    ${turn && seat === view.seat && html`<span class="tag">${t("you")}</span>`}
    ${away && playing && html`<span class="tag">${t("away")}</span>`}
    ${view.to_move.includes(seat) && html`<span class="unseen">${t("to_move")}</span>`}
  </h3>`;
}

/** The round, its phases, and how near the end is.
 * @param {{view: View, phases: string[], children: Markup}} props */
export function Progress({ view, phases, children }) {
  return html`<div class="progress">
    <h2>${t("round", { n: view.round })}</h2>
    <ol>
      ${phases.map(
        (phase) =>
          html`<li aria-current=${phase === view.phase ? "step" : undefined}>
            ${t(`${view.edition.game}.phase.${phase}`)}
          </li>`,
      )}
    </ol>
    ${children}
  </div>`;
}

/** Something to choose. When it cannot be, it stays within reach and says why.
 * @param {{turn: Turn, move: string, refusal?: Phrase | null, chosen?: boolean, look?: string,
 *   label?: string, onPick: () => void, children: Markup}} props */
export function Choice({ turn, move, refusal, chosen, look, label, onPick, children }) {
  return html`<button
    class=${classes("choice", look)}
    data-move=${move}
    aria-label=${label}
    aria-pressed=${chosen}
    aria-disabled=${Boolean(refusal)}
    onClick=${() => (refusal ? turn.object(refusal) : onPick())}
  >
    ${children}
  </button>`;
}

/** The button that commits. The second half of a double click is not a click.
 * @param {{turn: Turn, refusal?: Phrase | null | false, look?: string, onConfirm: () => void,
 *   children: Markup}} props */
export function Confirm({ turn, refusal, look = "primary", onConfirm, children }) {
  const click = (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1) return;
    if (refusal) turn.object(refusal);
    else onConfirm();
  };
  return html`<button class="confirm ${look}" aria-disabled=${Boolean(refusal)} onClick=${click}>
    ${children}
  </button>`;
}

/** What the choice would do, or why it cannot be made.
 * @param {{turn: Turn, names: string[], lines: unknown[]}} props */
export function Consequences({ turn, names, lines }) {
  const { objection } = turn;
  return html`<p class=${classes("consequences", objection && "objection")} role="status">
    ${objection ? say(objection, names) : lines.filter(Boolean).join(" ")}
  </p>`;
}

/** The phrases with this key. @param {Phrase[]} story @param {string} key */
export const told = (story, key) => story.filter((said) => said.say === key);

/** A heading and a paragraph of the rules.
 * @param {{name: string, facts?: object, also?: unknown[], children?: Markup}} props */
export function Rule({ name, facts, also = [], children }) {
  return html`<h3>${t(`${name}.title`)}</h3>
    <p>${[t(name, facts), ...also].filter(Boolean).join(" ")}</p>
    ${children}`;
}
