/** @import {Phrase} from "../types.js" */
import { GAMES } from "../games/index.js";
import { merge } from "../shell/ui.js";

const GO_WITHOUT_SAYING = Object.values(GAMES).flatMap((game) => game.goWithoutSaying ?? []);

/** Phrases in a row that differ only in their items, as one. @param {Phrase[]} story */
export function condense(story) {
  /** @type {Phrase[]} */
  const told = [];
  for (const said of story) {
    const last = told.at(-1);
    const alike = last && ["say", "seat", "other", "by"].every((key) => last[key] === said[key]);
    if (alike && said.items && !("n" in said))
      told[told.length - 1] = { ...said, items: merge([last.items ?? {}, said.items]) };
    else if (!GO_WITHOUT_SAYING.includes(said.say) || last?.seat !== said.seat || !last?.items)
      told.push(said);
  }
  return told;
}

/** The line of the log with the seat's last own move, or 0. A bot's move for it does not count.
 * @param {string[]} log @param {Phrase[]} story @param {number | null} seat */
export function lastTurnOf(log, story, seat) {
  const byBots = new Set(
    story.flatMap((said) => (said.by && said.by !== "forced" ? said.line : [])),
  );
  return log.findLastIndex((line, i) => line.startsWith(`${seat} `) && !byBots.has(i + 1)) + 1;
}

/** How many moves the players made after a line of the log. A set that is cashed is not another.
 * @param {Phrase[]} story @param {number} line */
export function movesAfter(story, line) {
  const moves = story.filter(
    (said) => (said.line ?? 0) > line && "seat" in said && !("round" in said),
  );
  return new Set(condense(moves).map((said) => said.line)).size;
}
