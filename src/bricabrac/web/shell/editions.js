// Editions in words.
/** @import {Edition} from "../types.js" */
/** @import {Shelved} from "./shelf.js" */
import { useEffect } from "../vendor/hooks.js";
import { LISTING } from "./listing.js";
import { mine } from "./player.js";
import { preferences } from "./preferences.js";
import { editionsOf, stockShelf } from "./shelf.js";
import { Icon, html } from "./ui.js";
import { hasText, item, list, t } from "./words.js";

export const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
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

/** @param {Edition} edition */
export const shortName = (edition) => (isBuiltIn(edition) ? editionName(edition) : edition.name);

/** @param {string} game @param {string} key */
export function keyName(game, key) {
  const label = [`${game}.key.${key}`, `edition.key.${key}`].find(hasText);
  return label ? t(label) : key;
}

/** @param {string} game @param {string | null} name Of a built-in one, or null. */
export const nameOfEdition = (game, name) =>
  name === null ? t("edition.any_house") : textOf({ game, name }) || name;

/** @param {Shelved} shelved */
function lineOn({ edition, saved }) {
  if (isBuiltIn(edition)) return textOf(edition, ".line");
  const club = mine.clubs?.find((each) => each.club === saved?.club);
  return club ? t("edition.of_club", club) : t(saved ? "edition.of_mine" : "edition.of_host");
}

/** A game's editions, each with a line on how it plays or whose it is, and the way to the editor.
 * @param {{game: string, chosen: Edition, onPick: (shelved: Shelved) => void}} props */
export function EditionChoice({ game, chosen, onPick }) {
  useEffect(() => void stockShelf(), []);
  const all = editionsOf(game);
  const alike = all.filter(({ edition }) => same(edition, chosen));
  const checked = alike.find(({ key }) => key === preferences.choices[game]?.edition) ?? alike[0];
  const option = (/** @type {Shelved} */ shelved) => {
    const { key, edition, saved } = shelved;
    return html`<div key=${key} class="shelved">
      <label class="edition">
        <input
          type="radio"
          name="${game}-edition"
          value=${key}
          checked=${shelved === checked}
          onChange=${() => onPick(shelved)}
        />
        <span
          ><b><bdi>${shortName(edition)}</bdi></b> ${lineOn(shelved)}</span
        >
      </label>
      ${
        saved &&
        html`<a class="button plain" href="editions/${key}" aria-label=${t("edition.open", edition)}
          ><${Icon} name="pen"
        /></a>`
      }
    </div>`;
  };
  return html`<div class="editions">
    <div class="editions" role="radiogroup" aria-label=${t("home.edition")}>${all.map(option)}</div>
    <a class="button plain make" href="editions/${game}"
      ><${Icon} name="pen" />${t("edition.make")}</a
    >
  </div>`;
}

/** The built-in edition that differs least, and in which keys. @param {Edition} edition */
export const nearestTo = (edition) =>
  LISTING[edition.game].editions
    .map((base) => ({
      base,
      keys: Object.keys(edition).filter((key) => key !== "name" && !same(edition[key], base[key])),
    }))
    .sort((a, b) => a.keys.length - b.keys.length)[0];

/** How an edition plays. House rules are held against the built-in edition nearest to them.
 * @param {{edition: Edition, far?: boolean}} props `far` unless it is known to be near. */
export function AboutEdition({ edition, far = true }) {
  if (isBuiltIn(edition))
    return html`<p><b>${editionName(edition)}</b> ${textOf(edition, ".line")}</p>`;
  const { base, keys } = nearestTo(edition);
  const expert = LISTING[edition.game].levels.includes("expert");
  return html`<div class="house-rules">
    <b>${editionName(edition)}</b>
    <p>${t(keys.length ? "edition.differs" : "edition.same", { base: editionName(base) })}</p>
    <ul>
      ${keys.map((key) => html`<li>${difference(edition.game, key, edition[key], base[key])}</li>`)}
    </ul>
    ${keys.length > 0 && far && expert && html`<p class="aside">${t("edition.far")}</p>`}
  </div>`;
}

/** @param {string} game @param {string} key @param {any} now @param {any} was */
function difference(game, key, now, was) {
  const option = `${game}.key.${key}.${now}`;
  return hasText(option) ? t(option) : `${keyName(game, key)}: ${change(now, was)}`;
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
