/** @import {Shapes} from "../../types.js" */

/**
 * @typedef {Shapes["KlunkerView"]} View
 * @typedef {Shapes["KlunkerEdition"]} Edition
 * @typedef {Shapes["KlunkerStakes"]} Stakes
 * @typedef {import("../../types.js").BoardProps<View>} BoardProps
 */

/** @param {import("../../types.js").Preview | null | undefined} preview */
export const stakesIn = (preview) => /** @type {Stakes | undefined} */ (preview?.advice);
