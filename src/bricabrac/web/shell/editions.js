// Editions in words.
/** @import {Edition} from "../types.js" */
/** @import {Shelved} from "./shelf.js" */
import { useEffect, useRef } from "../vendor/hooks.js";
import { call, useAnswer } from "./api.js";
import { LISTING } from "./listing.js";
import { mine } from "./player.js";
import { preferences } from "./preferences.js";
import { editionsOf, stockShelf } from "./shelf.js";
import { Icon, html } from "./ui.js";
import { hasText, say, t } from "./words.js";

export const same = (/** @type {unknown} */ a, /** @type {unknown} */ b) =>
  JSON.stringify(a) === JSON.stringify(b);

/** Compares the whole edition, since a file may take a built-in name. @param {Edition} edition */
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

/** @param {string} game @param {string | null} name A built-in name, or null for house rules. */
export const nameOfEdition = (game, name) =>
  name === null ? t("edition.any_house") : textOf({ game, name }) || name;

/** @param {Shelved} shelved */
function lineOn({ edition, saved }) {
  if (isBuiltIn(edition)) return textOf(edition, ".line");
  const club = mine.clubs?.find((each) => each.club === saved?.club);
  return club ? t("edition.of_club", club) : t(saved ? "edition.of_mine" : "edition.of_host");
}

/** Lets the player pick one of a game's editions, or go to the editor.
 * @param {{game: string, chosen: Edition, withoutEditor?: boolean,
 *   onPick: (shelved: Shelved) => void}} props */
export function EditionChoice({ game, chosen, withoutEditor, onPick }) {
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
    ${
      !withoutEditor &&
      html`<a class="button plain make" href="editions/${game}"
        ><${Icon} name="pen" />${t("edition.make")}</a
      >`
    }
  </div>`;
}

/** How an edition differs from the nearest built-in edition. While a new answer is awaited, the
 * last answer is given.
 * @param {Edition} edition */
function useRuleChanges(edition) {
  const ask = () => call("POST /editions/changes", { body: { game: edition.game, edition } });
  const { answer } = useAnswer(ask, [JSON.stringify(edition)]);
  const last = useRef(answer);
  return (last.current = answer ?? last.current);
}

/** How an edition plays. @param {{edition: Edition}} props */
export function AboutEdition({ edition }) {
  return isBuiltIn(edition)
    ? html`<p><b>${editionName(edition)}</b> ${textOf(edition, ".line")}</p>`
    : html`<${RuleChanges} edition=${edition} />`;
}

/** @param {{edition: Edition}} props */
function RuleChanges({ edition }) {
  const found = useRuleChanges(edition);
  const base = found && nameOfEdition(edition.game, found.base);
  return html`<div class="house-rules">
    <b>${editionName(edition)}</b>
    ${
      found &&
      html`<p>${t(found.changes.length ? "edition.differs" : "edition.same", { base })}</p>
        <ul>
          ${found.changes.map((change) => html`<li>${say(change)}</li>`)}
        </ul>
        ${found.far && html`<p class="aside">${t("edition.far")}</p>`}`
    }
  </div>`;
}
