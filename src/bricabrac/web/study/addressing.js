/** @import {Phrase, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { hasText, sentence } from "../shell/words.js";

/** A review's phrase names its seat. Only the one who holds that seat is told "you".
 * @param {Phrase} phrase @param {{feed: Feed, state: State}} viewer */
export function addressed(phrase, { feed, state }) {
  const own = `${phrase.say}.own`;
  const isOwn = phrase.seat === state.seat && !feed.isShared && hasText(own);
  return sentence(isOwn ? { ...phrase, say: own } : phrase, state.players);
}
