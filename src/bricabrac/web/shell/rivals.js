// The bots that have a face and a habit.
/** @import {Shapes} from "../types.js" */
import { LISTING } from "./listing.js";
import { DRAWINGS, html } from "./ui.js";
import { levelName, t } from "./words.js";

/** @typedef {Shapes["RivalCard"]} Rival */

/** @param {string} game @param {string | null | undefined} bot */
export const rivalOf = (game, bot) => LISTING[game]?.rivals.find(({ id }) => id === bot);

/** The rivals nearest to a level that are not `seated` already. Where rivals are lacking, as for
 * `random` or a bot of the host's, the level itself fills the seats.
 * @param {string} game @param {string} level @param {number} count
 * @param {(string | null)[]} [seated] */
export function botsFor(game, level, count, seated = []) {
  const isFree = (/** @type {string} */ id) => rivalOf(game, id) && !seated.includes(id);
  const nearest = LISTING[game].rivals_near[level]?.filter(isFree) ?? [];
  return [...nearest, ...Array(count).fill(level)].slice(0, count);
}

/** @param {{game: string, id: string}} props */
export const Face = ({ game, id }) =>
  html`<img class="face" alt="" draggable=${false} src=${DRAWINGS.get(`${game}/rival-${id}`)} />`;

/** @param {{game: string, rival: Rival}} props */
export function RivalCard({ game, rival: { id, name, rating, level, times } }) {
  return html`<div class="rival-card">
    <${Face} game=${game} id=${id} />
    <p><b>${name}</b> <span class="tag">${t("rival.rating", { n: rating })}</span></p>
    <p>
      ${t(`${game}.rival.${id}`)}
      <small>${t("rival.times", { factor: times, level: levelName(level) })}</small>
    </p>
  </div>`;
}

/** @param {{game: string, rivals: Rival[]}} props */
export const RivalCards = ({ game, rivals }) =>
  html`<div class="rival-cards">
    ${rivals.map((rival) => html`<${RivalCard} game=${game} rival=${rival} />`)}
  </div>`;
