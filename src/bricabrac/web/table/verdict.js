// The end in words: where a seat came, and why.
/** @import {Phrase, State} from "../types.js" */
import { upTo } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** The seats, best first. @param {number[]} scores */
export const ranking = (scores) => upTo(scores.length).sort((a, b) => scores[b] - scores[a]);

/** From 1. Equal scores share a place. @param {number[]} scores @param {number} seat */
export const placeOf = (scores, seat) => 1 + scores.filter((score) => score > scores[seat]).length;

/** `me` is the one seat that the reader holds, if there is one.
 * @param {State} state @param {number | null} me */
export function headline({ view: { scores, winners, players } }, me) {
  if (me === null) return t("results.winners", { seats: winners, n: winners.length }, players);
  if (!winners.includes(me))
    return t("results.place", { place: t(`place.${placeOf(scores, me)}`), n: scores.length });
  return t(winners.length > 1 ? "results.shared" : "results.won");
}

/** The gap between the reader and the winner, or else the runner-up, and the part of the score that
 * did most to make it. @param {State} state @param {number | null} me */
export function reasons({ game, view: { scores, winners, players }, breakdown }, me) {
  const lost = me !== null && !winners.includes(me);
  const seat = me === null || lost ? winners[0] : me;
  const other = lost ? me : ranking(scores).find((each) => !winners.includes(each));
  if (other === undefined || !breakdown) return [];
  const lead = (/** @type {string} */ part) => breakdown[seat][part] - breakdown[other][part];
  const [part] = Object.keys(breakdown[seat]).sort((a, b) => lead(b) - lead(a));
  const whose = me === null ? "theirs" : lost ? "behind" : "ahead";
  const facts = { seat, other, seats: winners, n: scores[seat] - scores[other] };
  const parts = { high: breakdown[seat][part], low: breakdown[other][part] };
  return [
    t(`results.gap.${whose}`, facts, players),
    t(`results.part.${whose}`, { ...facts, ...parts, part: t(`${game}.decided.${part}`) }, players),
  ];
}

/** The largest gain of a seat, or of anyone, with the round in which it came.
 * @param {Phrase[]} story @param {string} key @param {number | null} seat
 * @returns {Phrase | undefined} */
export function bestGain(story, key, seat) {
  let round = 1;
  const gains = story.flatMap((said) => {
    round = said.round ?? round;
    return said.say === key && (seat === null || said.seat === seat) ? { ...said, round } : [];
  });
  return gains.sort((a, b) => (b.n ?? 0) - (a.n ?? 0))[0];
}
