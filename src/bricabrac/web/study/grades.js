/** @import {Shapes} from "../types.js" */
import { signed, t } from "../shell/words.js";

/** @typedef {Shapes["Verdict"]} Verdict */

/** @param {Verdict} verdict */
export const isMistakeOrSlip = (verdict) => verdict.mistake || verdict.grade === "slip";

/** In points of win chance, or else in a word. @param {Verdict} verdict */
export function verdictOf(verdict) {
  if (verdict.mistake) return signed(-Math.round(100 * verdict.loss));
  if (verdict.gain) return signed(Math.round(100 * verdict.gain));
  return t(`review.grade.${verdict.grade}`);
}
