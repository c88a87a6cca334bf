/** @import {Shapes} from "../../types.js" */

/**
 * @typedef {Shapes["FundstueckeView"]} View
 * @typedef {Shapes["FundstueckeEdition"]} Edition
 * @typedef {Shapes["FundstueckeStakes"]} Stakes
 * @typedef {import("../../types.js").BoardProps<View>} BoardProps
 */

/** @param {import("../../types.js").Preview | null | undefined} preview */
export const stakesIn = (preview) => /** @type {Stakes | undefined} */ (preview?.advice);

/** The deliveries that could come next. @param {import("../../types.js").Preview | null} preview */
export const deliverable = (preview) =>
  Object.keys(preview?.options ?? {}).filter((move) => move.startsWith("deliver"));

/** Whether cards are being picked, and this seat may not pick its thief.
 * @param {View} view @param {number} seat */
export const rests = (view, seat) => view.phase === "picks" && view.resting.includes(seat);
