// The server names problems by a file's keys. This module puts them in the editor's words.
/** @import {Phrase} from "../types.js" */
/** @import {Draft} from "./draft.js" */
import { Problems } from "../shell/edition-file.js";
import { keyName } from "../shell/editions.js";
import { html } from "../shell/ui.js";
import { hasText, item, say, t } from "../shell/words.js";

/** `keys` are the edition's keys that the problem is about. `card` is a place in a list.
 * @typedef {{keys: string[], card?: number, text: string}} Problem */

/** The name of one entry of a list or a table.
 * @param {string} game @param {string} key
 * @param {string | number} part A place from 0, or a kind. */
export function partName(game, key, part) {
  if (typeof part === "string") return hasText(`item.${part}`) ? item(part, 2) : part;
  const own = [`${game}.key.${key}.entry.${part + 1}`, `${game}.key.${key}.entry`].find(hasText);
  return own ? t(own, { n: part + 1 }) : String(part + 1);
}

/** @param {string} game @param {Phrase} problem @returns {Problem} */
function inWords(game, problem) {
  const { where, cause } = problem;
  if (typeof where !== "string") return { keys: [], text: say(problem) };
  if (where.includes(", ")) return { keys: where.split(", "), text: say(cause) };
  const [, key, place, inner] = where.match(/^(\w+)(?:\[(\d+)\])?(?:\.(\w+))?/) ?? [];
  const card = place ? Number(place) - 1 : undefined;
  const empty = [game, "key", key, inner, "empty"].filter(Boolean).join(".");
  if (cause.n === 0 && hasText(empty)) return { keys: [key], card, text: t(empty, { n: place }) };
  if (key === "name") return { keys: [key], text: t("editor.no_name") };
  const part = card ?? inner;
  const entry = part !== undefined && partName(game, key, part);
  const name =
    place && inner ? [entry, keyName(game, `${key}.${inner}`)] : [keyName(game, key), entry];
  const text = cause.say === "file.number" ? t("editor.number", cause) : say(cause);
  return { keys: [key], card, text: `${name.filter(Boolean).join(", ")}: ${text}` };
}

/** The draft's problems, or only the problems of one key. A problem that is about many keys is
 * shown beside its first two keys.
 * @param {Draft} draft @param {string} [key] */
export const problemsOf = (draft, key) =>
  draft.checked.faults
    .map((problem) => inWords(draft.edition.game, problem))
    .filter(({ keys }) => !key || keys.slice(0, 2).includes(key));

/** @param {{draft: Draft, name?: string}} props */
export const ProblemsOf = ({ draft, name }) =>
  html`<${Problems} texts=${problemsOf(draft, name).map(({ text }) => text)} />`;

/** @param {{draft: Draft}} props */
export const Doubts = ({ draft }) =>
  html`<${Problems} mild texts=${draft.checked.doubts.map((doubt) => say(doubt))} />`;
