/** @import {Phrase, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { hasText, sentence } from "../shell/words.js";

/** Whether the viewer is the one who holds the seat.
 * @param {number | undefined} seat @param {{feed: Feed, state: State}} viewer */
export const isOwnSeat = (seat, { feed, state }) => seat === state.seat && !feed.isShared;

/** Words a review's phrase about a seat. Only the holder of that seat is called "you".
 * @param {Phrase} phrase @param {{feed: Feed, state: State}} viewer */
export function addressed(phrase, { feed, state }) {
  const own = `${phrase.say}.own`;
  const isOwn = isOwnSeat(phrase.seat, { feed, state }) && hasText(own);
  return sentence(isOwn ? { ...phrase, say: own } : phrase, state.players);
}
