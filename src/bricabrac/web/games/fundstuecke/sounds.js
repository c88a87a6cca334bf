// Wood, engines, and someone on tiptoe.
/** @import {Sound} from "../../shell/sound.js" */
import { bell } from "../../shell/sound.js";
import { upTo } from "../../shell/ui.js";

/** @type {Sound} */
export const REVEAL = [
  { hz: 900, glide: 3000, seconds: 0.16, volume: 1, noise: true },
  ...[392, 494, 587].flatMap((hz) => bell(hz, 0.14, 0.5, 0.35)),
];
export const TIE = [...bell(1397, 0, 0.12, 0.4), ...bell(1109, 0.1, 0.2, 0.4)];
/** @type {Sound} */
export const THIEF = [220, 262, 208, 247].map((hz, step) => ({
  hz,
  at: 0.13 * step,
  seconds: 0.1,
  volume: 0.8,
  wave: "triangle",
}));
export const DELIVERY = [523, 659, 784].flatMap((hz, note) => bell(hz, 0.08 * note, 0.4, 0.6));
/** @type {Sound} */
export const SUPPLY = [{ hz: 500, glide: 250, seconds: 0.25, volume: 1.2, noise: true }];

/** The bicycle rings. The larger a motor, the lower it hums.
 * @param {number} card @returns {Sound} */
export const engine = (card) =>
  card === 1
    ? [...bell(1760, 0, 0.12, 0.3), ...bell(1760, 0.07, 0.25, 0.3)]
    : [
        {
          hz: 330 - 40 * card,
          glide: 430 - 50 * card,
          seconds: 0.3,
          volume: 0.7,
          wave: "triangle",
        },
      ];

/** A knock for each good. @param {number} n @returns {Sound} */
export const load = (n) =>
  upTo(n).map((good) => ({ hz: 380 + 30 * good, glide: 240, at: 0.045 * good, seconds: 0.06 }));
