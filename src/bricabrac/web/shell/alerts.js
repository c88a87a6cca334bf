import { preferences } from "./preferences.js";

/** @type {AudioContext | undefined} */
let audio;

// Safari lets audio start only during a tap or a key press, and stops it again after a call.
for (const gesture of ["click", "touchend", "keydown", "change"])
  addEventListener(gesture, () => preferences.sound && (audio ??= new AudioContext()).resume());

/** Call in the ways that the player has asked for. A push for the same table takes its place.
 * @param {string} cause @param {string} game @param {string} table */
export function callPlayer(cause, game, table) {
  if (preferences.sound) chime((audio ??= new AudioContext()));
  if (!preferences.notify || !document.hidden) return;
  try {
    new Notification(cause, { body: game, icon: "web/icon.svg", tag: table.slice(0, 6) }).onclick =
      () => focus();
  } catch {
    navigator.vibrate?.(200); // Android allows notifications only from a service worker
  }
}

/** @param {AudioContext} context */
function chime(context) {
  context.resume();
  // Notes for a context that cannot start yet would all sound at the first tap.
  if (context.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
  [660, 880].forEach((frequency, note) => {
    const start = context.currentTime + 0.12 * note;
    const tone = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}
