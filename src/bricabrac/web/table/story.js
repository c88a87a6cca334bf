/** @import {Phrase} from "../types.js" */
import { GAMES } from "../games/index.js";

const GO_WITHOUT_SAYING = Object.values(GAMES).flatMap((game) => game.goWithoutSaying ?? []);

/** Phrases in a row that differ only in their items, as one. @param {Phrase[]} story */
export function condense(story) {
  /** @type {Phrase[]} */
  const told = [];
  for (const said of story) {
    const last = told.at(-1);
    const alike = last && ["say", "seat", "other", "by"].every((key) => last[key] === said[key]);
    if (alike && said.items && !("n" in said)) {
      const items = { ...last.items };
      for (const [kind, n] of Object.entries(said.items)) items[kind] = (items[kind] ?? 0) + n;
      told[told.length - 1] = { ...said, items };
    } else if (!GO_WITHOUT_SAYING.includes(said.say) || last?.seat !== said.seat || !last?.items)
      told.push(said);
  }
  return told;
}
