/** @import {Shapes} from "../types.js" */

/** @type {Shapes["GameFacts"][]} */
const games = JSON.parse(document.getElementById("games")?.textContent ?? "[]");

/** The games by name, as the server has written them into the page. */
export const LISTING = Object.fromEntries(games.map((game) => [game.name, game]));

/** The page's version. It changes when any of the page's files does. */
export const BUILD = document.getElementById("games")?.dataset.build;
