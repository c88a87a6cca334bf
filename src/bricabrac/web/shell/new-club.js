/** @import {Shapes} from "../types.js" */
import { call } from "./api.js";
import { Opener } from "./controls.js";
import { recall, remember } from "./memory.js";
import { attempt } from "./toast.js";
import { goTo } from "./places.js";
import { enter, rename } from "./player.js";
import { preferences } from "./preferences.js";
import { NAME_LIMIT } from "./starting.js";
import { html } from "./ui.js";
import { t } from "./words.js";

const LINK = "bricabrac.club.";

/** The server keeps only a digest, so the organiser's browser keeps the link.
 * @param {Shapes["ClubLink"]} link */
export const keepLink = (link) => remember(LINK + link.club, link);

/** @param {Shapes["ClubPage"]} page @returns {string | null} */
export function keptLink({ club, link_made: made }) {
  const link = recall(LINK + club);
  return link?.made >= (made ?? Infinity) ? link.key : null;
}

export function NewClub() {
  const found = async (/** @type {any} */ event) => {
    event.preventDefault();
    const { club, player, go } = event.target.elements;
    go.disabled = true;
    await attempt(async () => {
      await enter();
      await rename(player.value);
      const link = await call("POST /clubs", { body: { name: club.value } });
      keepLink(link);
      goTo(`clubs/${link.club}`);
    });
    go.disabled = false;
  };
  /** @param {string} name @param {string} label @param {string} start */
  const field = (name, label, start) =>
    html`<label class="field">
      <span>${label}</span>
      <input name=${name} required maxlength=${NAME_LIMIT} defaultValue=${start} />
    </label>`;
  return html`<${Opener} title=${t("club.new")}>
    ${() =>
      html`<p>${t("club.new_lead")}</p>
        <form class="stack" onSubmit=${found}>
          ${field("club", t("club.name"), "")} ${field("player", t("name"), preferences.name)}
          <button name="go" class="primary">${t("club.found")}</button>
        </form>`}
  <//>`;
}
