// Notifications that reach a closed page.
/** @import {Shapes} from "../types.js" */
import { useState } from "../vendor/hooks.js";
import { Refusal, call } from "./api.js";
import { Switch } from "./controls.js";
import { recall, remember } from "./memory.js";
import { attempt } from "./toast.js";
import { enter, mine } from "./player.js";
import { prefer, preferences } from "./preferences.js";
import { html } from "./ui.js";
import { t } from "./words.js";

/** What the server was last told, so that only a change is sent again. */
const TOLD = "bricabrac.push";
const PATIENCE = 20_000;

/** The key of a text that says why push cannot work here, or null. */
function obstacle() {
  if (!isSecureContext) return "push.why.http";
  if (!("PushManager" in window && "Notification" in window))
    return "standalone" in navigator ? "push.why.install" : "push.why.browser";
  if (Notification.permission === "denied") return "push.why.denied";
  return navigator.cookieEnabled ? null : "error.no_player";
}

const current = async () =>
  (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();

/** @param {PushSubscription} subscription */
async function tellServer(subscription) {
  const given = /** @type {Shapes["Subscription"]} */ (subscription.toJSON());
  const body = { ...given, language: preferences.language };
  const told = JSON.stringify(body);
  if (told !== recall(TOLD) || !mine.pushes) await call("PUT /me/push", { body });
  remember(TOLD, told);
  mine.pushes = true;
}

async function subscribe() {
  if (!mine.me) await enter();
  const { key } = await call("GET /me/push");
  const fresh = async () => {
    await navigator.serviceWorker.register("sw.js");
    await (await current())?.unsubscribe(); // it may have been made with another server's key
    const { pushManager } = await navigator.serviceWorker.ready;
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  };
  const late = new Promise((_, fail) => setTimeout(fail, PATIENCE));
  const subscription = await Promise.race([fresh(), late]).catch(() => null);
  if (!subscription) throw new Refusal(422, { say: "push.why.failed" });
  await tellServer(/** @type {PushSubscription} */ (subscription));
}

async function unsubscribe() {
  await call("DELETE /me/push");
  remember(TOLD, null);
  mine.pushes = false;
  await (await current())?.unsubscribe();
}

/** Renews the subscription, which the browser or the push service may have changed or ended. */
export async function renewPush() {
  if (!mine.me || !(mine.pushes || recall(TOLD)) || obstacle()) return;
  const subscription = mine.pushes && (await current());
  await (subscription ? tellServer(subscription) : subscribe());
}

/** Why there can be no notification at all, even from an open page. */
function noNotifications() {
  if (isSecureContext && "Notification" in window)
    return Notification.permission === "denied" ? "push.why.denied" : null;
  return obstacle();
}

/** The switch for notifications. Where push works, they reach a closed page too. */
export function NotifySwitch() {
  const [busy, setBusy] = useState(false);
  const why = noNotifications();
  if (why) return html`<p class="aside no-push">${t(why)} ${t("push.why.instead")}</p>`;
  const on = preferences.notify || Boolean(mine.pushes);
  const flip = async () => {
    setBusy(true);
    const notify = !on && (await Notification.requestPermission()) === "granted";
    if (notify ? !obstacle() : mine.pushes) await attempt(notify ? subscribe : unsubscribe);
    await prefer({ notify });
    setBusy(false);
  };
  return html`<${Switch} label=${t("notify")} on=${on !== busy} disabled=${busy} onFlip=${flip} />
    ${on && html`<p class="aside">${t(mine.pushes ? "notify.closed" : "notify.open")}</p>`}`;
}
