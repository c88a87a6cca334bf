/** @import {Flight, Game, Phrase, Pile} from "../../types.js" */
/** @import {Edition, View} from "./types.js" */
import { Art, html, spread, upTo } from "../../shell/ui.js";
import { say } from "../../shell/words.js";
import { told } from "../../table/parts.js";
import { Board, Gauge } from "./board.js";
import { Card, Cards } from "./cards.js";
import { Choices, Secrets, task } from "./choices.js";
import { Rules } from "./rules.js";

/** @param {Pile} pile */
const artOf = (pile) => spread(pile).map(({ kind }) => `klunker/${kind}`);

/** @param {Phrase} said @param {View} view @returns {Flight[]} */
function flights({ say: key, seat, other, items = {}, n = 0, back }, view) {
  const many = (/** @type {string} */ name, /** @type {number} */ count) =>
    Array(count).fill(`klunker/${name}`);
  const [hand, safe, money] = [`hand-${seat}`, `safe-${seat}`, `money-${seat}`];
  switch (key) {
    case "klunker.round":
      return upTo(view.players.length).map((each) => ({
        from: "deck",
        to: `hand-${each}`,
        art: many("back", 2),
      }));
    case "klunker.show":
      return [{ from: hand, to: `window-${seat}`, art: artOf(items) }];
    case "klunker.keep":
      return [{ from: hand, to: safe, art: artOf(items) }];
    case "klunker.buy":
    case "klunker.take_own":
      return [
        { from: `window-${other}`, to: safe, art: artOf(items) },
        { from: money, to: `money-${other}`, art: many("money", Number(other !== seat)) },
      ];
    case "klunker.cash":
      return [
        { from: safe, to: money, art: many("money", n) },
        { from: safe, to: "deck", art: many("back", back) },
      ];
    default:
      return [];
  }
}

/** The phrases of the last line that a seat made. @param {Phrase[]} story */
function lastMove(story) {
  const moves = story.filter((said) => "seat" in said && said.say !== "klunker.round");
  return moves.filter((said) => said.line === moves.at(-1)?.line);
}

/** @type {Game<View, Edition>} */
const klunker = {
  Board,
  Choices,
  Secrets,
  Rules,
  Gauge,
  flights,
  lastMove,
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

  moment(story, view) {
    const [cash] = told(story, "klunker.cash");
    return cash
      ? {
          seconds: 1.8,
          markup: html`<div class="cashing">
              <${Cards} pile=${cash.items} spreadOut />
              <div class="notes">
                ${upTo(cash.n ?? 0).map(() => html`<${Art} of="klunker/money" />`)}
              </div>
            </div>
            <p>${say(cash, view.players)}</p>`,
        }
      : null;
  },
};

export default klunker;
