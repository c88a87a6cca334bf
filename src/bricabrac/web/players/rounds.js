// A finished game, round by round, for one seat.
/** @import {Phrase, Shapes} from "../types.js" */
import { call } from "../shell/api.js";
import { upTo } from "../shell/ui.js";
import { condense } from "../table/story.js";

/** `score` and `lead` are taken at the round's end. `lead` is over the best rival.
 * @typedef {{line: number, score: number, lead: number, deeds: Phrase[]}} Round */

/** @param {Shapes["DealResult"]} result */
export const framesOf = async ({ table }) =>
  (await call("GET /tables/{table}/replay", { at: table })).frames;

/** Splits a replay into rounds. A frame's story tells what happened since the frame before.
 * @param {Shapes["Frame"][]} frames @param {number} seat @returns {Round[]} */
export function roundsOf(frames, seat) {
  const concerns = (/** @type {Phrase} */ said) =>
    said.picks || (!said.round && [said.seat, said.other, said.seats].flat().includes(seat));
  const last = frames[frames.length - 1];
  return upTo(last.view.round).map((before) => {
    const places = upTo(frames.length - 1).filter((i) => frames[i].view.round === before + 1);
    const start = frames.find(({ view }) => view.round > before) ?? last;
    const { scores } = (frames.find(({ view }) => view.round > before + 1) ?? last).view;
    const best = Math.max(...scores.filter((_, other) => other !== seat));
    const deeds = places.flatMap((i) => frames[i + 1].story).filter(concerns);
    return {
      line: start.line,
      score: scores[seat],
      lead: scores[seat] - best,
      deeds: condense(deeds),
    };
  });
}
