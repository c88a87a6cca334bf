/** @import {Phrase} from "../types.js" */
import { merge } from "../shell/ui.js";

/** Merges phrases in a row that differ only in their items. Drops a seat's "done" if it follows
 * that seat's items.
 * @param {Phrase[]} story */
export function condense(story) {
  /** @type {Phrase[]} */
  const told = [];
  for (const said of story) {
    const last = told.at(-1);
    const alike = last && ["say", "seat", "other", "by"].every((key) => last[key] === said[key]);
    if (alike && said.items && !("n" in said))
      told[told.length - 1] = { ...said, items: merge([last.items ?? {}, said.items]) };
    else if (!said.say.endsWith(".done") || last?.seat !== said.seat || !last?.items)
      told.push(said);
  }
  return told;
}

/** @param {Phrase} said */
export const isTakeBack = (said) => said.say === "table.take_back";

/** A story without what was taken back. Of several take-backs in a row, only the last stays.
 * @param {Phrase[]} story */
export function standing(story) {
  /** @type {Phrase[]} */
  let kept = [];
  for (const said of story) {
    if (isTakeBack(said)) kept = kept.filter((each) => (each.line ?? each.to ?? 0) <= said.to);
    kept.push(said);
  }
  return kept;
}

/** The line of the log at which the player last chose something, or 0. Moves that were made for
 * them do not count, and a line-up counts where it was confirmed.
 * @param {string[]} log @param {Phrase[]} story @param {number | null} seat
 * @param {{line: number, count: number} | null} lineUp The last line-up confirmed here. */
export function lastTurnOf(log, story, seat, lineUp) {
  const madeFor = new Set(story.flatMap((said) => (said.by ? said.line : [])));
  const chosen = log.flatMap((line, i) =>
    line.startsWith(`${seat} `) && !madeFor.has(i + 1) ? i + 1 : [],
  );
  const isLinedUp =
    lineUp &&
    lineUp.line <= log.length &&
    chosen.filter((line) => line > lineUp.line).length <= lineUp.count;
  return isLinedUp ? lineUp.line : (chosen.at(-1) ?? 0);
}

/** How many moves were made after a line of the log. What a move sets off does not count.
 * @param {Phrase[]} story @param {number} line */
export function movesAfter(story, line) {
  const moves = story.filter(
    (said) => (said.line ?? 0) > line && "seat" in said && !("round" in said),
  );
  return new Set(condense(moves).map((said) => said.line)).size;
}
