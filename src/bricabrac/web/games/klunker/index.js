/** @import {Game, Phrase} from "../../types.js" */
/** @import {Edition, View} from "./types.js" */
import { isBuiltIn } from "../../shell/editions.js";
import { html } from "../../shell/ui.js";
import { told } from "../../table/parts.js";
import { act } from "./acts.js";
import { Board, Gauge } from "./board.js";
import { Card } from "./cards.js";
import { Choices, Secrets, task } from "./choices.js";
import { Rules } from "./rules.js";

/** Suggests the 1999 rules after a standard game with at most one sale for each player.
 * @param {View} view @param {Phrase[]} story */
function suggest({ edition, players }, story) {
  const sales = told(story, "klunker.buy").length;
  const isQuiet = edition.name === "standard" && isBuiltIn(edition) && sales <= players.length;
  const say = sales ? "klunker.little_trade" : "klunker.no_trade";
  return isQuiet ? { said: { say, n: sales }, edition: "1999" } : null;
}

/** The phrases of the last line that a seat made. @param {Phrase[]} story */
function lastMove(story) {
  const moves = story.filter((said) => "seat" in said && said.say !== "klunker.round");
  return moves.filter((said) => said.line === moves.at(-1)?.line);
}

/** A rival is glad of a set that pays well, and sore if its sale gives the buyer a good set.
 * @type {Game<View, Edition>["moment"]} */
const moment = ({ say, seat, n = 0, line }, before) => {
  if (say !== "klunker.cash") return null;
  const wasSold = before?.say === "klunker.buy" && before.line === line;
  if (wasSold && n >= 3) return { seat: before.other, mood: "sore" };
  return n >= 4 ? { seat, mood: "glad" } : null;
};

/** @type {Game<View, Edition>} */
const klunker = {
  Board,
  Choices,
  Secrets,
  Rules,
  Gauge,
  act,
  suggest,
  lastMove,
  moment,
  task,
  wait: (view) => ({ say: `klunker.wait.${view.phase}` }),
  phases: ["windows", "safes", "buying"],
  scoring: "klunker.cash",
  Cover: () =>
    html`<div class="awning seat-0"></div>
      <div class="fan">
        ${["monocle", "tiara", "necklace", "ring", "earring"].map(
          (kind) => html`<${Card} kind=${kind} />`,
        )}
      </div>`,
};

export default klunker;
