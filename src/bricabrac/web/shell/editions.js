// Editions in words.
/** @import {Edition} from "../types.js" */
import { LISTING } from "./listing.js";
import { html } from "./ui.js";
import { hasText, item, list, t } from "./words.js";

const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  JSON.stringify(a) === JSON.stringify(b);

/** A file may take a built-in edition's name, so that does not decide. @param {Edition} edition */
export const isBuiltIn = (edition) =>
  LISTING[edition.game].editions.some((known) => same(known, edition));

/** @param {{game: string, name: string}} edition @param {string} [part] */
const textOf = ({ game, name }, part = "") => {
  const key = `${game}.edition.${name}${part}`;
  return hasText(key) ? t(key) : "";
};

/** @param {Edition} edition */
export const editionName = (edition) =>
  isBuiltIn(edition) ? textOf(edition) || edition.name : t("edition.house", { name: edition.name });

/** @param {string} game @param {string | null} name Of a built-in one, or null. */
export const nameOfEdition = (game, name) =>
  name === null ? t("edition.any_house") : textOf({ game, name }) || name;

/** A game's built-in editions, each with a line on how it plays.
 * @param {{game: string, chosen: Edition, onPick: (name: string) => void}} props */
export function EditionChoice({ game, chosen, onPick }) {
  const option = (/** @type {Edition} */ edition) =>
    html`<label class="edition">
      <input
        type="radio"
        name="${game}-edition"
        value=${edition.name}
        checked=${same(edition, chosen)}
        onChange=${() => onPick(edition.name)}
      />
      <span><b>${editionName(edition)}</b> ${textOf(edition, ".line")}</span>
    </label>`;
  return html`<div class="editions" role="radiogroup" aria-label=${t("home.edition")}>
    ${LISTING[game].editions.map(option)}
  </div>`;
}

/** How an edition plays. House rules are held against the built-in edition nearest to them.
 * @param {{edition: Edition}} props */
export function AboutEdition({ edition }) {
  if (isBuiltIn(edition))
    return html`<p><b>${editionName(edition)}</b> ${textOf(edition, ".line")}</p>`;
  const [{ base, keys }] = LISTING[edition.game].editions
    .map((base) => ({
      base,
      keys: Object.keys(edition).filter((key) => key !== "name" && !same(edition[key], base[key])),
    }))
    .sort((a, b) => a.keys.length - b.keys.length);
  const expert = LISTING[edition.game].levels.includes("expert");
  return html`<div class="house-rules">
    <b>${editionName(edition)}</b>
    <p>${t(keys.length ? "edition.differs" : "edition.same", { base: editionName(base) })}</p>
    <ul>
      ${keys.map((key) => html`<li>${difference(edition.game, key, edition[key], base[key])}</li>`)}
    </ul>
    ${keys.length > 0 && expert && html`<p class="aside">${t("edition.far")}</p>`}
  </div>`;
}

/** @param {string} game @param {string} key @param {any} now @param {any} was */
function difference(game, key, now, was) {
  const label = [`${game}.key.${key}`, `edition.key.${key}`].find(hasText);
  const option = `${game}.key.${key}.${now}`;
  return hasText(option) ? t(option) : `${label ? t(label) : key}: ${change(now, was)}`;
}

/** @param {any} now @param {any} was @returns {string} */
function change(now, was) {
  if (Array.isArray(now) && typeof now[0] === "object") {
    const fresh = now.filter((card) => !was.some((/** @type {unknown} */ old) => same(old, card)));
    return t("edition.cards", { n: now.length, was: was.length, fresh: fresh.length });
  }
  if (typeof now !== "object" || Array.isArray(now))
    return t("edition.instead", { now: inWords(now), was: inWords(was) });
  const kinds = Object.keys(now).filter((kind) => now[kind] !== was[kind]);
  return list(kinds.map((kind) => `${item(kind, 2)} ${change(now[kind], was[kind])}`));
}

/** @param {unknown} value */
const inWords = (value) =>
  [value]
    .flat()
    .map((each) => (hasText(`item.${each}`) ? item(String(each), 2) : each))
    .join(", ") || t("nothing");
