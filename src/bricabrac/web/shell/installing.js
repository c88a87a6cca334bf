// An app on an iPhone's Home Screen has cookies of its own, so its player must be carried over.
import { call, useAnswer } from "./api.js";
import { Copy, Opener } from "./controls.js";
import { linkTo } from "./places.js";
import { mine } from "./player.js";
import { html } from "./ui.js";
import { say, t } from "./words.js";

/** Only Safari knows `standalone`. */
export const isHomeScreenApp = () => Object(navigator).standalone === true;

/** Tells Safari on an iPhone or iPad how to install the page, and how to carry the player over. */
export function Install() {
  const isSafari = Object(navigator).standalone === false && navigator.maxTouchPoints > 0;
  return isSafari && html`<${Opener} title=${t("install")}>${() => html`<${Steps} />`}<//>`;
}

function Steps() {
  const ask = async () => mine.me && call("POST /me/devices");
  const { answer, refusal } = useAnswer(ask, []);
  const link = answer && linkTo(`join#${answer.key}`, null);
  return html`<ol class="steps">
    ${
      mine.me &&
      html`<li>
        ${refusal ? say(refusal.phrase) : t("install.copy")}
        ${link && html`<${Copy} text=${link} label=${t("me.device_link")} />`}
      </li>`
    }
    <li>${t("install.add")}</li>
    ${mine.me && html`<li>${t("install.paste", { button: t("install.bring") })}</li>`}
  </ol>`;
}

/** In a Home Screen app that has no player yet, offers to carry one over. */
export function BringGames() {
  if (!isHomeScreenApp() || mine.me) return null;
  return html`<div class="callout">
    <p>${t("install.played_before")}</p>
    <a class="button" href="me">${t("install.bring")}</a>
  </div>`;
}
