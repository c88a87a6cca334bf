// Which editions count in a club, and which one its new tables start with.
/** @import {Shapes} from "../types.js" */
import { GAMES } from "../games/index.js";
import { call } from "../shell/api.js";
import { Select, Switch } from "../shell/controls.js";
import { shortName } from "../shell/editions.js";
import { preferences } from "../shell/preferences.js";
import { editionsOf, stockShelf } from "../shell/shelf.js";
import { attempt } from "../shell/toast.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** @typedef {Shapes["ClubPage"]} Page */

/** The editions that count in a club, and the edition that a new table starts with. Until the club
 * has chosen, the built-in editions count.
 * @param {Page} page @param {string} game @returns {Shapes["ClubEditions"] & {first: string}} */
export function chosenIn({ editions }, game) {
  const builtIn = GAMES[game].editions.map(({ name }) => name);
  const { counted, first } = editions[game] ?? { counted: builtIn, first: null };
  const last = counted.find((key) => key === preferences.choices[game]?.edition);
  return { counted, first: first ?? last ?? counted[0] ?? builtIn[0] };
}

/** @param {{page: Page, renew: () => Promise<void>}} props */
export function ClubEditions({ page, renew }) {
  useEffect(() => void stockShelf(), []);
  const ofGame = (/** @type {string} */ game) =>
    html`<${OfGame} page=${page} game=${game} renew=${renew} />`;
  return html`<p>${t(page.organiser ? "club.editions.lead" : "club.editions.chosen")}</p>
    ${Object.keys(GAMES).map(ofGame)}`;
}

/** @param {{page: Page, game: string, renew: () => Promise<void>}} props */
function OfGame({ page, game, renew }) {
  const [isBusy, setBusy] = useState(false);
  const chosen = chosenIn(page, game);
  const shelf = editionsOf(game).filter(({ saved }) => !saved || saved.club === page.club);
  const counted = chosen.counted.filter((key) => shelf.some((each) => each.key === key));
  const change = async (/** @type {Partial<Shapes["ClubEditions"]>} */ changes) => {
    const first = page.editions[game]?.first ?? null;
    const asked = { at: { club: page.club, game }, body: { counted, first, ...changes } };
    setBusy(true);
    await attempt(() => call("PUT /clubs/{club}/editions/{game}", asked).then(renew));
    setBusy(false);
  };
  const disabled = !page.organiser || isBusy;
  const flip = (/** @type {string} */ key) => (/** @type {boolean} */ on) =>
    change({ counted: on ? [...counted, key] : counted.filter((other) => other !== key) });
  return html`<section class="stack" aria-label=${GAMES[game].title}>
    <h3>${GAMES[game].title}</h3>
    <div>
      ${shelf.map(
        ({ key, edition }) =>
          html`<${Switch}
            label=${shortName(edition)}
            on=${counted.includes(key)}
            disabled=${disabled}
            onFlip=${flip(key)}
          />`,
      )}
    </div>
    <${Select}
      label=${t("club.editions.first")}
      value=${page.editions[game]?.first ?? ""}
      options=${[
        ["", t("club.editions.any")],
        ...shelf.map(({ key, edition }) => [key, shortName(edition)]),
      ]}
      disabled=${disabled}
      onPick=${(/** @type {string} */ first) => change({ first: first || null })}
    />
    ${page.organiser && html`<a href="editions/${game}">${t("edition.make")}</a>`}
  </section>`;
}
