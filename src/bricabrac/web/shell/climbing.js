// Where the player stands on a game's ladder.
import { call } from "./api.js";
import { LISTING } from "./listing.js";
import { enter, mine } from "./player.js";
import { Face } from "./rivals.js";
import { playerName, sitDown } from "./starting.js";
import { html } from "./ui.js";

/** @param {string} game */
export const rungsWon = (game) => mine.climbed?.[game] ?? 0;

/** The rung to play next, counted from 1, or null at the top. @param {string} game */
export const nextRung = (game) =>
  rungsWon(game) < LISTING[game].rungs.length ? rungsWon(game) + 1 : null;

/** @param {string} game @param {number} rung */
export const climb = (game, rung) =>
  sitDown(async () => {
    if (!mine.me && navigator.cookieEnabled) await enter();
    const body = { name: playerName() };
    return call("POST /ladder/{game}/{rung}", { at: { game, rung }, body, patient: true });
  });

/** @param {{game: string, rung: number}} props */
export const Faces = ({ game, rung }) =>
  html`<span class="faces">
    ${LISTING[game].rungs[rung - 1].rivals.map((id) => html`<${Face} game=${game} id=${id} />`)}
  </span>`;
