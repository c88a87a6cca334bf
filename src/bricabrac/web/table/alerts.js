import { preferences } from "../shell/preferences.js";
import { t } from "../shell/words.js";

/** @type {AudioContext | undefined} */
let audio;

/** Say "your turn" in the ways that the player has asked for. @param {string} title */
export function callPlayer(title) {
  if (preferences.sound) chime((audio ??= new AudioContext()));
  if (!preferences.notify || !document.hidden) return;
  try {
    new Notification(t("your_turn"), { body: title, icon: "web/icon.svg", tag: "turn" }).onclick =
      () => focus();
  } catch {
    navigator.vibrate?.(200); // Android allows notifications only from a service worker
  }
}

/** @param {AudioContext} context */
function chime(context) {
  context.resume();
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
