import { preferences } from "./preferences.js";
import { bell, play } from "./sound.js";

const CHIME = [...bell(659), ...bell(880, 0.12)];
const TOUCH = bell(880, 0, 0.2, 0.35);

/** Call in the ways that the player has asked for. A push for the same table takes its place.
 * Someone who has only waited a moment for bots is called `gently`.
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
