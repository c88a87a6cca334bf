/** @import {State} from "../types.js" */
import { useAbout } from "../shell/api.js";
import { Share } from "../shell/controls.js";
import { linkTo, marks } from "../shell/places.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { Download } from "../table/next-steps.js";

/** A finished game's link and download, for the menu. @param {{state: State}} props */
export function Keepsakes({ state }) {
  const url = linkTo(`t/${state.table}#${marks()}`, useAbout()?.shared_url);
  return html`<h3>${t("replay.link")}</h3>
    <${Share} url=${url} label=${t("replay.link")} /><${Download} state=${state} />`;
}
