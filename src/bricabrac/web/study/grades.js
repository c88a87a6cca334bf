/** @import {Shapes} from "../types.js" */
import { signed, t } from "../shell/words.js";

/** @typedef {Shapes["Verdict"]} Verdict */

/** @param {Verdict} verdict */
export const isMistakeOrSlip = (verdict) => verdict.mistake || verdict.grade === "slip";

/** @param {Shapes["Advice"]} advice */
const shown = (advice) => Math.round(100 * advice.win_chance);

/** The win chance that was lost or gained, or else the grade's name. The two chances are rounded
 * before they are subtracted, so that the figures on screen agree.
 * @param {Verdict} verdict */
export function verdictOf(verdict) {
  const other = verdict.mistake ? verdict.about_best : verdict.about_tempting;
  if (!other) return t(`review.grade.${verdict.grade}`);
  return t("review.swing", { change: signed(shown(verdict.about_played) - shown(other)) });
}
