// Where every secret link leads. Its key follows the #, and does nothing until it is confirmed.
/** @import {Shapes} from "../types.js" */
import { Refusal, call, useAnswer } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Errand, LineForm, Switch } from "../shell/controls.js";
import { attempt } from "../shell/toast.js";
import { enter, mine, rename } from "../shell/player.js";
import { preferences } from "../shell/preferences.js";
import { NAME_LIMIT } from "../shell/starting.js";
import { html, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {{secret: string, promise: Shapes["Promise"]}} Props */

/** The key stays out of the browser's history. @param {string} path */
const leaveFor = (path) => location.replace(new URL(path, document.baseURI));

/** A link that works once must not be spent where the cookie would not be kept.
 * @param {Parameters<typeof enter>[0]} [body] */
async function enterOrSay(body) {
  if (!navigator.cookieEnabled || !(await enter(body)))
    throw new Refusal(401, { say: "error.no_player" });
}

export function Join() {
  const secret = location.hash.slice(1).replaceAll("%20", "").slice(0, 200) || "?";
  const peek = () => call("POST /links", { body: { key: secret } });
  const { answer: promise, refusal } = useAnswer(peek, [secret]);
  useTitle("Bricabrac");
  if (!promise) return html`<${Lone} refusal=${refusal?.phrase} />`;
  const Step = ["club", "invitation"].includes(promise.kind) ? Newcomer : NewDevice;
  return html`<${Bar} />
    <main class="lone panel"><${Step} secret=${secret} promise=${promise} /></main>`;
}

/** @param {Props} props */
function Newcomer({ secret: key, promise: { kind, name, done } }) {
  const join = (/** @type {string} */ own) =>
    attempt(async () => {
      await enterOrSay(kind === "club" ? { name: own } : { name: own, key });
      await rename(own);
      const joined = kind === "club" && (await call("POST /me/clubs", { body: { key } }));
      leaveFor(joined ? `clubs/${joined.club}` : "./");
      return true;
    });
  const goOn = async () => {
    const joined =
      kind === "club" && (await attempt(() => call("POST /me/clubs", { body: { key } })));
    leaveFor(joined ? `clubs/${joined.club}` : "./");
  };
  if (done)
    return html`<h1>${t(`join.${kind}.done`, { name })}</h1>
      <${Errand} look="primary" run=${goOn}>${t("join.go_on")}<//>`;
  return html`<h1>${t(`join.${kind}`, { name })}</h1>
    <p>${t(`join.${kind}.lead`)}</p>
    <${LineForm}
      key=${preferences.name}
      label=${t("name")}
      action=${t("join.yes")}
      look="primary"
      limit=${NAME_LIMIT}
      start=${preferences.name}
      onText=${join}
    />
    ${!mine.me && html`<p class="aside">${t("join.elsewhere")}</p>`}`;
}

/** @param {Props} props */
function NewDevice({ secret: key, promise: { name: known, done } }) {
  const [bring, setBring] = useState(true);
  const name = known || t("guest");
  const become = () =>
    attempt(async () => {
      await enterOrSay({ key, bring });
      leaveFor("./");
    });
  if (done)
    return html`<h1>${t("join.device.done", { name })}</h1>
      <a class="button primary" href="./">${t("join.go_on")}</a>`;
  const other = mine.me && (mine.me.name || t("guest"));
  return html`<h1>${t("join.device", { name })}</h1>
    <p>${t("join.device.lead", { name })}</p>
    ${
      other &&
      html`<${Switch} label=${t("join.bring", { name: other })} on=${bring} onFlip=${setBring} />
        <p class="aside">${t(bring ? "join.bring.on" : "join.bring.off")}</p>`
    }
    <${Errand} look="primary" run=${become}>${t("join.device.yes")}<//>`;
}
