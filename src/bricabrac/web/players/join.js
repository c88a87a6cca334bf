// Where every secret link leads. Its key follows the #, and does nothing until it is confirmed.
/** @import {Shapes} from "../types.js" */
import { Refusal, call, useAnswer } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { AskFirst, Copy, Errand, LineForm } from "../shell/controls.js";
import { attempt } from "../shell/toast.js";
import { enter, mine, rename } from "../shell/player.js";
import { preferences } from "../shell/preferences.js";
import { NAME_LIMIT } from "../shell/starting.js";
import { html, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** @typedef {{secret: string, promise: Shapes["Promise"]}} Props */

/** Leaves this page, and keeps its key out of the browser's history. @param {string} path */
const leaveFor = (path) => location.replace(new URL(path, document.baseURI));

/** Like `enter`, but throws if cookies are blocked, so that a one-time link is not wasted.
 * @param {Parameters<typeof enter>[0]} [body] */
async function enterOrSay(body) {
  const welcome = navigator.cookieEnabled && (await enter(body));
  if (!welcome) throw new Refusal(401, { say: "error.no_player" });
  return welcome;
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
      await enterOrSay({ name: own, key });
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

/** If this browser has a player already, it switches to the key's player. The two players become
 * one only if the person asks for a merge.
 * @param {Props} props */
function NewDevice({ secret: key, promise }) {
  const [other] = useState(mine.me && (mine.me.name || t("guest")));
  const [leftKey, setLeftKey] = useState("");
  const name = promise.name || t("guest");
  const become = (/** @type {boolean} */ bring) =>
    attempt(async () => {
      const { left_key: left } = await enterOrSay({ key, bring });
      if (left) setLeftKey(left);
      else leaveFor("./");
    });
  const goOn = html`<button class="primary" onClick=${() => leaveFor("./")}>
    ${t("join.go_on")}
  </button>`;
  if (leftKey)
    return html`<h1>${t("join.left", { name: other })}</h1>
      <p>${t("join.left.lead", { name: other })}</p>
      <${Copy} text=${leftKey} label=${t("me.recovery")} rows="2" />${goOn}`;
  if (promise.done)
    return html`<h1>${t("join.device.done", { name })}</h1>
      ${goOn}`;
  const both = {
    first: { say: "join.player", name, n: promise.games },
    second: { say: "join.player", name: other, n: promise.own_games },
  };
  return html`<h1>${t("join.device", { name })}</h1>
    <p>${t("join.device.lead", { name })}</p>
    <${Errand} look="primary" run=${() => become(false)}>${t("join.device.yes")}<//>
    ${
      other &&
      html`<p class="aside">${t("join.apart", { second: both.second })}</p>
        <${AskFirst}
          title=${t("join.merge")}
          question=${t("join.merge_ask", { ...both, name })}
          onYes=${() => become(true)}
        />`
    }`;
}
