/** @import {Game, Phrase} from "../../types.js" */
/** @import {Edition, View} from "./types.js" */
import { Art, html, merge, sum, spread } from "../../shell/ui.js";
import { list, t } from "../../shell/words.js";
import { act } from "./acts.js";
import { Board, Gauge } from "./board.js";
import { Choices, Secrets, task, wait } from "./choices.js";
import { Good, Vehicle } from "./pieces.js";
import { Rules } from "./rules.js";

/** The reveal, or what the last seat did. Its thefts become one phrase, and so do its deliveries.
 * @param {Phrase[]} story @returns {Phrase[]} */
function lastMove(story) {
  const moves = story.filter((said) => /\.(reveal|tie|steal|take|deliver|done)$/.test(said.say));
  const round = moves.slice(moves.findLastIndex((said) => said.picks));
  const last = round.at(-1);
  if (!last || last.picks) return last ? [last] : [];
  if (last.say === "fundstuecke.tie") {
    const seats = round.flatMap((said) => said.seats ?? []);
    return [{ say: "fundstuecke.tied", seats, n: seats.length, line: last.line }];
  }
  const own = round.filter((said) => said.seat === last.seat && said.say !== "fundstuecke.tie");
  const hauls = own.filter((said) => said.items && !said.order);
  const orders = own.filter((said) => said.order);
  const haul = hauls.length > 0 && {
    ...hauls[0],
    items: merge(hauls.map((said) => said.items ?? {})),
    seats: [...new Set(hauls.map((said) => said.other ?? 0))],
  };
  const delivery = orders.length > 0 && {
    ...last,
    say: haul ? "fundstuecke.deliver.then" : "fundstuecke.deliver",
    numbers: list(orders.map((said) => String(said.order))),
    points: sum(orders.map((said) => said.n ?? 0)),
    n: orders.length,
  };
  return haul || delivery ? [haul || [], delivery || []].flat() : [last];
}

/** A large delivery, or being robbed. @type {Game<View, Edition>["moment"]} */
const moment = ({ say, seat, other, items = {} }) => {
  if (say === "fundstuecke.steal") return { seat: other, mood: "sore" };
  const isLarge = say === "fundstuecke.deliver" && spread(items).length >= 4;
  return isLarge ? { seat, mood: "glad" } : null;
};

/** @type {Game<View, Edition>} */
const fundstuecke = {
  Board,
  Choices,
  Secrets,
  Rules,
  act,
  Cover: () =>
    html`<div class="lamp"><${Art} of="fundstuecke/lamp" /></div>
      <div class="junk">
        ${["clock", "couch", "radio", "chair"].map((kind) => html`<${Good} kind=${kind} />`)}
      </div>
      <div class="fan">${[1, 0, 5].map((card) => html`<${Vehicle} card=${card} />`)}</div>`,
  Gauge,
  lastMove,
  moment,
  task,
  wait,
  phases: ["picks", "thief", "vehicles"],
  scoring: "fundstuecke.deliver",
  fate: (story, seat) =>
    story.some((said) => said.seats?.includes(seat)) ? t("fundstuecke.blocked") : "",
};

export default fundstuecke;
