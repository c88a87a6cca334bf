import { preferences } from "./preferences.js";
import { bell, play } from "./sound.js";

const CHIME = [...bell(659), ...bell(880, 0.12)];
const TOUCH = bell(880, 0, 0.2, 0.35);

/** Alerts the player by sound, vibration or notification, as they prefer. A push for the same table
 * replaces the notification. `gently` is for someone who has only waited for bots.
 * @param {string} cause @param {string} game @param {string} table */
export function callPlayer(cause, game, table, gently = false) {
  play(gently ? TOUCH : CHIME);
  if (preferences.sound && navigator.userActivation?.hasBeenActive)
    navigator.vibrate?.(gently ? 15 : 120);
  if (preferences.notify && document.hidden) notify(cause, game, table.slice(0, 6));
}

/** Android allows notifications only from a service worker.
 * @param {string} title @param {string} body @param {string} table The start of its id. */
async function notify(title, body, table) {
  const worker = await navigator.serviceWorker?.getRegistration();
  const options = { body, icon: "web/icon-192.png", tag: table, data: table };
  await worker?.showNotification(title, options).catch(() => {}); // the permission may have ended
}
