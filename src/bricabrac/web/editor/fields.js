// A control for each key of an edition, chosen by what the server says that the key allows.
/** @import {Markup} from "../types.js" */
/** @import {Draft, Path} from "./draft.js" */
import { keyName } from "../shell/editions.js";
import { Art, html } from "../shell/ui.js";
import { hasText, item, t } from "../shell/words.js";
import { ProblemsOf, partName } from "./problems.js";

/**
 * A part of a JSON schema.
 * @typedef {{type: string, items: Key, additionalProperties: Key, $ref?: string,
 *   properties: Record<string, Key>, $defs?: Record<string, Key>,
 *   "x-limits": {low: number, high: number, names: string[]}}} Key
 * @typedef {{draft: Draft, name: string, allowed: Key}} Props
 */

/** @param {{draft: Draft, path: Path, label: string, allowed: Key, face?: Markup}} props */
export function Stepper({ draft, path, label, allowed, face }) {
  const [value, { low, high }] = [draft.at(path), allowed["x-limits"]];
  const step = (/** @type {number} */ by, /** @type {string} */ sign) =>
    html`<button
      class="repeats"
      aria-label=${t(by > 0 ? "editor.more" : "editor.fewer", { name: label })}
      aria-disabled=${value !== "" && (by > 0 ? value >= high : value <= low)}
      onClick=${() => {
        const next = Math.min(high, Math.max(low, (Number(value) || 0) + by));
        if (next !== value) draft.set(path, next);
      }}
    >
      ${sign}
    </button>`;
  const type = (/** @type {any} */ { target }) =>
    draft.set(path, /^\d{1,6}$/.test(target.value) ? Number(target.value) : target.value, true);
  return html`<div class="stepper">
    ${face}<span>${label}</span> ${step(-1, "−")}
    <input
      inputmode="numeric"
      maxlength="6"
      aria-label=${label}
      aria-invalid=${!Number.isInteger(value) || value < low || value > high}
      value=${value}
      onFocus=${(/** @type {any} */ { target }) => target.select()}
      onInput=${type}
    />
    ${step(1, "+")}
  </div>`;
}

/** @param {{game: string, kind: string}} props */
export const Piece = ({ game, kind }) =>
  html`<span class="piece"><${Art} of="${game}/${kind}" /></span>`;

/** @param {Props} props */
function Options({ draft, name, allowed }) {
  return allowed["x-limits"].names.map((option) => {
    const text = `${draft.edition.game}.key.${name}.${option}`;
    return html`<label class="switch">
      <input
        type="radio"
        name=${name}
        checked=${draft.edition[name] === option}
        onChange=${() => draft.set([name], option)}
      />${hasText(text) ? t(text) : option}
    </label>`;
  });
}

/** A toggle for each kind of piece. @param {Props} props */
function Kinds({ draft, name, allowed }) {
  const [{ names }, chosen] = [allowed.items["x-limits"], draft.at([name])];
  const flip = (/** @type {string} */ kind) =>
    draft.set(
      [name],
      names.filter((each) => chosen.includes(each) !== (each === kind)),
    );
  return html`<div class="palette">
    ${names.map(
      (kind) =>
        html`<button
          class="repeats"
          aria-pressed=${chosen.includes(kind)}
          onClick=${() => flip(kind)}
        >
          <${Piece} game=${draft.edition.game} kind=${kind} />${item(kind)}
        </button>`,
    )}
  </div>`;
}

/** A number for each place of a list, or for each kind. @param {Props} props */
function Numbers({ draft, name, allowed }) {
  const [{ game }, value] = [draft.edition, draft.at([name])];
  const parts = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
  return parts.map(
    (part) =>
      html`<${Stepper}
        draft=${draft}
        path=${[name, part]}
        label=${partName(game, name, part)}
        allowed=${allowed.items ?? allowed.additionalProperties}
        face=${hasText(`item.${part}`) && html`<${Piece} game=${game} kind=${part} />`}
      />`,
  );
}

/** @param {Props} props */
export function Field(props) {
  const { draft, name, allowed } = props;
  const label = keyName(draft.edition.game, name);
  const problems = html`<${ProblemsOf} draft=${draft} name=${name} />`;
  if (!allowed["x-limits"]) return null; // a game may have keys that only a file can set
  if (allowed.type === "integer")
    return html`<div><${Stepper} ...${props} path=${[name]} label=${label} />${problems}</div>`;
  const names = allowed.items?.["x-limits"]?.names;
  const Control = ["string", "boolean"].includes(allowed.type) ? Options : names ? Kinds : Numbers;
  return html`<fieldset>
    <legend>${label}</legend>
    <${Control} ...${props} />${problems}
  </fieldset>`;
}
