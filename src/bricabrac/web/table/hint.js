/** @import {Advice, Markup, Shapes, State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAnswer } from "../shell/api.js";
import { compiled } from "../shell/compiling.js";
import { Opener } from "../shell/controls.js";
import { isCompact } from "../shell/screen.js";
import { Icon, html } from "../shell/ui.js";
import { hasText, list, percent, say, t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";
import { picksOf } from "./picks.js";
import { condense } from "./story.js";

/** @param {{feed: Feed, state: State}} props */
export function Hint({ feed, state }) {
  const hints = (/** @type {() => void} */ close) =>
    html`<${OnceAgreed} isFree=${Boolean(state.unrated)} close=${close}>
      <${Hints} feed=${feed} state=${state} close=${close} />
    <//>`;
  return html`<${Opener}
    title=${t("hint")}
    face=${html`<${Icon} name="bulb" />${!isCompact() && t("hint")}`}
  >
    ${hints}
  <//>`;
}

/** Asks first, unless `isFree`, since the first hint makes a game unrated.
 * @param {{isFree: boolean, close: () => void, children: Markup}} props */
function OnceAgreed({ isFree, close, children }) {
  const [agreed, setAgreed] = useState(isFree);
  if (agreed) return children;
  return html`<p>${t("hint.unrates")}</p>
    <div class="buttons even">
      <button onClick=${close}>${t("hint.rather_not")}</button>
      <button class="primary yes" onClick=${() => setAgreed(true)}>${t("hint.anyway")}</button>
    </div>`;
}

/** @param {{feed: Feed, state: State, close: () => void}} props */
function Hints({ feed, state, close }) {
  const { answer, refusal } = useAnswer(() => feed.call("POST /hint"), [state.turn]);
  if (!answer) {
    const waiting = t(compiled() === null ? "hint.thinking" : "compiling.coach");
    return html`<p role="status">${refusal ? say(refusal.phrase) : waiting}</p>`;
  }
  const choose = (/** @type {string[]} */ moves) => {
    const draft = moves.filter((move) => move !== state.closer);
    feed.turn.choose(picksOf(draft), draft.length < moves.length);
    close();
  };
  return html`${answer.hints.map(
      (/** @type {Advice} */ advice) =>
        html`<${TurnAdvice} game=${state.game} advice=${advice} names=${state.players}>
          <button onClick=${() => choose(advice.moves)}>${t("hint.choose")}</button>
        <//>`,
    )}
    <${Expected} game=${state.game} names=${state.players} expected=${answer.expected} />
    <p class="aside">${t("hint.method")}</p>`;
}

/** How likely the coach thinks each rival is to make each sealed move.
 * @param {{game: string, names: string[], expected: Shapes["HintAnswer"]["expected"]}} props */
export function Expected({ game, names, expected }) {
  const rivals = Object.entries(expected);
  if (!rivals.length) return null;
  const moves = [...new Set(rivals.flatMap(([, mix]) => Object.keys(mix)))].sort();
  const row = (/** @type {string} */ move) =>
    html`<tr>
      <th scope="row">${sayMove(game, move)}</th>
      ${rivals.map(([, mix]) => html`<td>${move in mix ? Math.round(100 * mix[move]) : "–"}</td>`)}
    </tr>`;
  return html`<details class="expected">
    <summary>${t("hint.expected")}</summary>
    <table>
      <caption>
        ${t("hint.expected.lead")}
      </caption>
      <thead>
        <tr>
          <td />
          ${rivals.map(([seat]) => html`<th class="name">${names[Number(seat)]}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${moves.map(row)}
      </tbody>
    </table>
  </details>`;
}

/** @param {string} game @param {string} move */
export const sayMove = (game, move) => t(`${game}.move.${move.replace(" ", ".")}`);

/** A turn in words. @param {string} game @param {Advice} advice @param {string[]} names */
export function sayTurn(game, { moves, story }, names) {
  const told = condense(story).filter((said) => hasText(`${said.say}.do`));
  const parts = told.map((said) => say({ ...said, say: `${said.say}.do` }, names));
  const text = list(parts) || sayMove(game, moves[0]);
  return text[0].toUpperCase() + text.slice(1);
}

/** @param {{game: string, advice: Advice, names: string[], label?: string,
 *   children?: Markup}} props */
export function TurnAdvice({ game, advice, names, label, children }) {
  return html`<div class="advice">
    <p class="chance">
      <b>${percent(advice.win_chance)}</b
      ><small>± ${percent(Math.max(0.01, 2 * advice.error))}</small>
    </p>
    <div>
      <p><b>${label && `${label}: `}${sayTurn(game, advice, names)}</b></p>
      <ul>
        ${advice.reasons.map((reason) => html`<li>${say(reason, names)}</li>`)}
      </ul>
    </div>
    ${children}
  </div>`;
}
