// Saving an edition, sharing it, and its file.
/** @import {Refusal} from "../shell/api.js" */
/** @import {Edition} from "../types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Props} from "./using.js" */
import { call, useAbout } from "../shell/api.js";
import { AskFirst, Errand, Opener, Select, Share, Sheet } from "../shell/controls.js";
import { shortName } from "../shell/editions.js";
import { attempt, notify } from "../shell/toast.js";
import { goTo, isLoopback, linkTo } from "../shell/places.js";
import { becomePlayer, mine } from "../shell/player.js";
import { Save } from "../shell/saving.js";
import { editionsOf, restock } from "../shell/shelf.js";
import { keepChoices } from "../shell/starting.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";

export const NAME_LIMIT = 60;

/** The edition, with a number added to its name if another edition on the shelf has that name.
 * @param {Edition} edition @param {string} [own] The key of the edition that it replaces. */
function toldApart(edition, own) {
  const taken = editionsOf(edition.game)
    .filter(({ key }) => key !== own)
    .map((other) => shortName(other.edition).toLowerCase());
  let name = edition.name.trim();
  for (let n = 2; taken.includes(name.toLowerCase()); n++)
    name = `${edition.name.trim().slice(0, NAME_LIMIT - 4)} ${n}`;
  return { ...edition, name };
}

/** Saves the edition, and chooses it for the player's next game.
 * @param {Draft} draft @param {string | null} club @param {boolean} asCopy
 * @returns {Promise<unknown>} */
export function save(draft, club, asCopy) {
  const { edition, version, id } = draft;
  const isRenamed = asCopy || edition.name !== draft.start.name;
  const named = isRenamed ? toldApart(edition, asCopy ? undefined : id) : edition;
  const body = { game: edition.game, edition: named, club };
  const add = () => call("POST /editions", { body });
  const mend = async (/** @type {Refusal} */ refusal) => {
    if (refusal.phrase.say === "error.edition_changed")
      return draft.noteOther(await call("GET /editions/{edition}", { at: { edition: id } }));
    if (refusal.phrase.say !== "error.no_edition") throw refusal;
    return add().then((saved) => (notify({ say: "editor.gone" }), saved));
  };
  return attempt(async () => {
    await becomePlayer();
    const saved = await (asCopy || version === undefined
      ? add()
      : call("PUT /editions/{edition}", { at: { edition: id }, body: { ...body, version } }).catch(
          mend,
        ));
    if (!saved) return;
    history.replaceState(null, "", `editions/${saved.id}`);
    draft.noteSaved(saved, edition);
    keepChoices(edition.game, { edition: saved.id });
    restock();
  });
}

/** @param {{draft: Draft, saveCopy: () => Promise<unknown>, onClose: () => void}} props */
export function TwoVersions({ draft, saveCopy, onClose }) {
  return html`<${Sheet} title=${t("editor.two_versions")} onClose=${onClose}>
    ${() =>
      html`<p>${t("editor.outdated")}</p>
        <div class="buttons even">
          <button onClick=${() => draft.discard()}>${t("editor.discard")}</button>
          <${Errand} look="primary" run=${saveCopy}>${t("editor.save_copy")}<//>
        </div>`}
  <//>`;
}

/** @param {Edition} edition */
async function fileOf(edition) {
  const body = { game: edition.game, edition };
  const { text } = await call("POST /editions/file", { body, patient: true });
  const name = `${edition.game}-${edition.name.replace(/[^\p{L}\p{N}]+/gu, "-")}.toml`;
  return new File([text], name, { type: "application/toml" });
}

/** @param {Props} props */
export function Keeping({ draft, ifSound }) {
  const { saved, club } = draft;
  const clubs = (mine.clubs ?? []).map(({ club, name }) => [club, t("editor.for_club", { name })]);
  const copy = ifSound(() => save(draft, draft.chosenClub ?? null, true));
  const isForMe = clubs.length > 0 && !draft.chosenClub;
  const remove = () =>
    attempt(async () => {
      await call("DELETE /editions/{edition}", { at: { edition: draft.id } });
      draft.discard();
      goTo("./");
    });
  return html`<section class="panel keeping">
    <h2>${t("editor.keep")}</h2>
    ${
      clubs.length > 0 &&
      html`<${Select}
        label=${t("editor.for")}
        value=${club ?? ""}
        options=${[["", t("editor.for_me")], ...clubs]}
        onPick=${(/** @type {string} */ club) => draft.chooseClub(club || null)}
      />`
    }
    <p class="aside">${t(saved && !saved.can_change ? "editor.not_yours" : "editor.keep_lead")}</p>
    <div class="buttons even">
      ${
        saved &&
        html`<${Opener} key="share" title=${t("editor.share")}>
          ${() => html`<${Link} draft=${draft} />`}
        <//>`
      }
      <${Save} key="file" make=${ifSound(fileOf)}>${t("editor.download")}<//>
      ${
        saved?.can_change &&
        html`<${Errand} run=${copy}>${t(isForMe ? "editor.copy_for_me" : "editor.save_copy")}<//>
          <${AskFirst}
            title=${t("editor.delete")}
            question=${t("editor.delete_ask", saved.edition)}
            onYes=${remove}
          />`
      }
    </div>
  </section>`;
}

/** @param {{draft: Draft}} props */
function Link({ draft }) {
  const about = useAbout();
  const isLocal = about && isLoopback() && !about.shared_url;
  return html`<p>${t("editor.share_lead")} ${draft.isChanged && t("editor.share_saved")}</p>
    ${
      about &&
      html`<${Share}
        url=${linkTo(`editions/${draft.id}`, about.shared_url)}
        label=${t("editor.share")}
      />`
    }
    ${isLocal && html`<p class="aside">${t("room.loopback")}</p>`}`;
}
