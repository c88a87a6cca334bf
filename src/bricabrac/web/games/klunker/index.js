/** @import {Flight, Game, Phrase, Pile} from "../../types.js" */
/** @import {Edition, View} from "./types.js" */
import { Art, html, spread, upTo } from "../../shell/ui.js";
import { say } from "../../shell/words.js";
import { told } from "../../table/parts.js";
import { Board } from "./board.js";
import { Card, Cards } from "./cards.js";
import { Choices, Secrets } from "./choices.js";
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

/** @param {View} view @param {string} phase */
const myTurnIn = (view, phase) => view.phase === phase && view.legal_moves.length > 0;

/** @type {Game<View, Edition>} */
const klunker = {
  Board,
  Choices,
  Secrets,
  Rules,
  flights,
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

  shortEdition: {
    base: "standard",
    name: "short",
    max_players: 3,
    cards: { tiara: 9, earring: 9, ring: 9, bracelet: 8, monocle: 0, stud: 0, necklace: 8 },
  },
  lessons: {
    goal: (view) => view.round === 1,
    windows: (view) => myTurnIn(view, "windows"),
    safes: (view) => myTurnIn(view, "safes"),
    buying: (view) => view.phase === "buying" || view.round > 1,
    sets: (_, story) => told(story, "klunker.cash").length > 0,
    passing: (view) => view.round > 1 && myTurnIn(view, "safes"),
    end: (view) => view.round > 1 && view.deck_size < 12,
  },
};

export default klunker;
