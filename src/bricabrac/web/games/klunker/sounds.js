// Paper, glass and brass.
/** @import {Sound} from "../../shell/sound.js" */
import { bell } from "../../shell/sound.js";
import { upTo } from "../../shell/ui.js";

const SCALE = [784, 880, 1047, 1175, 1319, 1568, 1760, 2093]; // pentatonic, so that none clash

/** @type {Sound} */
export const CARD = [{ hz: 2400, glide: 1500, seconds: 0.07, volume: 0.9, noise: true }];
/** @type {Sound} */
export const JEWEL = [{ hz: 1568, seconds: 0.09, volume: 0.25 }];
/** @type {Sound} */
export const LOCK = [
  { hz: 900, seconds: 0.03, volume: 1.2, noise: true },
  { hz: 190, glide: 120, at: 0.04, seconds: 0.1, volume: 0.8 },
];
export const SHOP_BELL = [...bell(1319, 0, 0.35, 0.5), ...bell(1047, 0.11, 0.45, 0.5)];
/** @type {Sound} */
export const SHUTTER = [{ hz: 900, glide: 300, seconds: 0.22, volume: 1, noise: true }];
/** @type {Sound} */
export const DEAL = upTo(5).map((card) => ({ ...CARD[0], at: 0.05 * card, volume: 0.6 }));

/** One rising note for each banknote. @param {number} n @returns {Sound} */
export const money = (n) =>
  SCALE.slice(0, n).flatMap((hz, note) => bell(hz, 0.07 * note, 0.3, 0.6));
