// Saving an edition, sharing it, and its file.
/** @import {Edition} from "../types.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Props} from "./using.js" */
import { call, useAbout } from "../shell/api.js";
import { AskFirst, Errand, Opener, Select, Share } from "../shell/controls.js";
import { attempt } from "../shell/notice.js";
import { goTo, isLoopback, linkTo } from "../shell/places.js";
import { becomePlayer, mine } from "../shell/player.js";
import { restock } from "../shell/shelf.js";
import { keepChoices } from "../shell/starting.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** It is then the one that the player's next game starts with.
 * @param {Draft} draft @param {string | null} club @param {boolean} asCopy */
export function save(draft, club, asCopy) {
  const { edition, version, id } = draft;
  const body = { game: edition.game, edition, club };
  return attempt(async () => {
    await becomePlayer();
    const saved = asCopy
      ? await call("POST", "editions", { body })
      : await call("PUT", `editions/${id}`, { body: { ...body, version } });
    history.replaceState(null, "", `editions/${saved.id}`);
    draft.noteSaved(saved, edition);
    keepChoices(edition.game, { edition: saved.id });
    restock();
  });
}

/** @param {Edition} edition */
async function download(edition) {
  const body = { game: edition.game, edition };
  const file = await attempt(() => call("POST", "editions/file", { body, patient: true }));
  if (!file) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([file.text], { type: "application/toml" }));
  link.download = `${edition.game}-${edition.name.replace(/[^\p{L}\p{N}]+/gu, "-")}.toml`;
  link.click();
}

/** @param {Props & {club: string | null, onClub: (club: string | null) => void}} props */
export function Keeping({ draft, ifSound, club, onClub }) {
  const { saved } = draft;
  const clubs = (mine.clubs ?? []).map(({ club, name }) => [club, t("editor.for_club", { name })]);
  const remove = () =>
    attempt(async () => {
      await call("DELETE", `editions/${draft.id}`);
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
        onPick=${(/** @type {string} */ club) => onClub(club || null)}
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
      <${Errand} key="file" look="download" run=${ifSound(download)}>${t("editor.download")}<//>
      ${
        saved?.can_change &&
        html`<${Errand} run=${ifSound(() => save(draft, club, true))}>${t("editor.save_copy")}<//>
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
