/** @import {Shapes} from "../types.js" */

/** @type {Shapes["GameFacts"][]} */
const games = JSON.parse(document.getElementById("games")?.textContent ?? "[]");

/** The server's games by name, which it has written into the page. */
export const LISTING = Object.fromEntries(games.map((game) => [game.name, game]));

/** It changes with any of the page's files. */
export const BUILD = document.getElementById("games")?.dataset.build;
