// The end in words: where a seat came, and why.
/** @import {Phrase, State} from "../types.js" */
import { upTo } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** The seats, best first. @param {State} state */
export const ranking = ({ places, players }) =>
  upTo(players.length).sort((a, b) => (places?.[a] ?? 0) - (places?.[b] ?? 0));

/** `me` is the one seat that the reader holds, if there is one.
 * @param {State} state @param {number | null} me */
export function headline({ places, view: { players, phase } }, me) {
  if (phase !== "over") return t("results.ended_early");
  const winners = upTo(players.length).filter((seat) => places?.[seat] === 1);
  if (me === null) return t("results.winners", { seats: winners, n: winners.length }, players);
  if (!winners.includes(me))
    return t("results.place", { place: t(`place.${places?.[me]}`), n: players.length });
  return t(winners.length > 1 ? "results.shared" : "results.won");
}

/** Says how far the reader is behind the winner, or ahead of the runner-up, and which part of the
 * score made most of the gap.
 * @param {State} state @param {number | null} me */
export function reasons(state, me) {
  const { game, breakdown, abandoned } = state;
  const { scores, winners, players } = state.view;
  if (me !== null && abandoned.includes(me)) return [t("results.you_abandoned")];
  if (me !== null && state.unearned[me] === "handed_over") return [t("results.you_handed_over")];
  if (abandoned.length)
    return [t("results.abandoned", { seats: abandoned, n: abandoned.length }, players)];
  const forfeited = state.unearned.flatMap((why, seat) => (why === "handed_over" ? seat : []));
  if (forfeited.length)
    return [t("results.handed_over", { seats: forfeited, n: forfeited.length }, players)];
  const lost = me !== null && !winners.includes(me);
  const seat = me === null || lost ? winners[0] : me;
  const other = lost ? me : ranking(state).find((each) => !winners.includes(each));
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
