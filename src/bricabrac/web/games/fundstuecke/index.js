/** @import {Flight, Game, Phrase} from "../../types.js" */
/** @import {Edition, View} from "./types.js" */
import { Art, html, spread } from "../../shell/ui.js";
import { say, t } from "../../shell/words.js";
import { told } from "../../table/parts.js";
import { Board } from "./board.js";
import { Choices, Secrets } from "./choices.js";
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
  taskFacts: (view) => ({ n: view.room }),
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

  shortEdition: {
    base: "standard",
    name: "short",
    orders: [
      { goods: ["couch", "chair"], points: 6 },
      { goods: ["clock", "radio"], points: 10 },
      { goods: ["chair", "chair"], points: 7 },
      { goods: ["couch", "chair", "clock"], points: 11 },
      { goods: ["chair", "clock", "radio"], points: 14 },
      { goods: ["couch", "clock", "radio"], points: 13 },
      { goods: ["couch", "chair", "radio"], points: 12 },
      { goods: ["couch", "chair", "clock", "radio"], points: 18 },
      { goods: ["couch", "couch", "clock", "clock"], points: 16 },
    ],
  },
  lessons: {
    goal: (view) => view.round === 1,
    picks: (view) => view.phase === "picks",
    loading: (view) => view.phase === "vehicles" && view.legal_moves.length > 0,
    ties: (view, story) =>
      view.phase === "picks" && (view.round > 1 || told(story, "fundstuecke.tie").length > 0),
    thief: (view) => view.round > 1 && view.phase !== "vehicles" && view.legal_moves.length > 0,
    camera: (view) => "camera" in view.pile,
    end: (view) => view.orders_left === 0,
  },
};

export default fundstuecke;
