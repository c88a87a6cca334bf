/** @import {Shapes} from "../types.js" */
import { signed, t } from "../shell/words.js";

/** @typedef {Shapes["Verdict"]} Verdict */

/** @param {Verdict} verdict */
export const isMistakeOrSlip = (verdict) => verdict.mistake || verdict.grade === "slip";

/** @param {Shapes["Advice"]} advice */
const shown = (advice) => Math.round(100 * advice.win_chance);

/** The win chance that was lost or gained, or else a word. A loss is the difference of the two
 * turns' chances as they are shown, so that the figures agree. @param {Verdict} verdict */
export function verdictOf({ mistake, gain, grade, about_best: best, about_played: played }) {
  if (!mistake && !gain) return t(`review.grade.${grade}`);
  const change = gain ? Math.round(100 * gain) : shown(played) - shown(best);
  return t("review.swing", { change: signed(change) });
}
