/** @import {Flight, Game, Phrase} from "../../types.js" */
/** @import {Edition, View} from "./types.js" */
import { Art, html, merge, spread, sum } from "../../shell/ui.js";
import { list, say, t } from "../../shell/words.js";
import { told } from "../../table/parts.js";
import { Board, Gauge } from "./board.js";
import { Choices, Secrets, task, wait } from "./choices.js";
import { Good, Goods, Vehicle } from "./pieces.js";
import { Rules } from "./rules.js";

/** @param {Phrase} said @returns {Flight[]} */
function flights({ say: key, seat, other, items = {} }) {
  if (key === "fundstuecke.swap") {
    const art = ["fundstuecke/token"];
    return [
      { from: `token-${seat}`, to: `token-${other}`, art },
      { from: `token-${other}`, to: `token-${seat}`, art },
    ];
  }
  const stock = `stock-${seat}`;
  const way = {
    "fundstuecke.goods": ["bag", "pile"],
    "fundstuecke.take": ["pile", stock],
    "fundstuecke.steal": [`stock-${other}`, stock],
    "fundstuecke.deliver": [stock, "orders"],
  }[key];
  return way
    ? [{ from: way[0], to: way[1], art: spread(items).map(({ kind }) => `fundstuecke/${kind}`) }]
    : [];
}

/** The cards turn up, and then each tie and swap is told.
 * @param {Phrase[]} story
 * @param {View} view */
function reveal(story, view) {
  const steps = story.filter((said) => /\.(tie|swap)$/.test(said.say));
  const home = told(story, "fundstuecke.tie").flatMap((tie) => tie.seats);
  return {
    seconds: 1.6 + 1.1 * steps.length,
    markup: html`<div class="reveal">
        ${told(story, "fundstuecke.reveal")[0].picks.map(
          (/** @type {number} */ card, /** @type {number} */ seat) =>
            html`<div class="seat-${seat} ${home.includes(seat) ? "sent-home" : ""}">
              <${Vehicle} card=${card} /><b class="name">${view.players[seat]}</b>
            </div>`,
        )}
      </div>
      ${steps.map(
        (said, step) =>
          html`<p class="step" style=${{ "--step": step + 1 }}>${say(said, view.players)}</p>`,
      )}`,
  };
}

/** The reveal, or what the last seat did, with its thefts and its deliveries each told as one.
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

/** @type {Game<View, Edition>} */
const fundstuecke = {
  Board,
  Choices,
  Secrets,
  Rules,
  flights,
  Cover: () =>
    html`<div class="lamp"><${Art} of="fundstuecke/lamp" /></div>
      <div class="junk">
        ${["clock", "couch", "radio", "chair"].map((kind) => html`<${Good} kind=${kind} />`)}
      </div>
      <div class="fan">${[1, 0, 5].map((card) => html`<${Vehicle} card=${card} />`)}</div>`,
  Gauge,
  lastMove,
  task,
  wait,
  phases: ["picks", "thief", "vehicles"],
  scoring: "fundstuecke.deliver",
  goWithoutSaying: ["fundstuecke.done"],
  fate: (story, seat) =>
    story.some((said) => said.seats?.includes(seat)) ? t("fundstuecke.blocked") : "",

  moment(story, view) {
    if (told(story, "fundstuecke.reveal").length) return reveal(story, view);
    const delivered = told(story, "fundstuecke.deliver");
    const markup = delivered.map(
      (said) =>
        html`<${Goods} pile=${said.items} />
          <p>${say(said, view.players)}</p>`,
    );
    return delivered.length ? { seconds: 1.8, markup } : null;
  },
};

export default fundstuecke;
