/** @import {Game, Shapes} from "../types.js" */
import { LISTING } from "../shell/listing.js";

const loading = Object.values(LISTING)
  .filter((facts) => facts.has_page)
  .map(async (facts) => {
    const { default: game } = await import(`./${facts.name}/index.js`);
    return [facts.name, { ...facts, ...game }];
  });

/** The games that have a board. @type {Record<string, Shapes["GameFacts"] & Game<any, any>>} */
export const GAMES = Object.fromEntries(await Promise.all(loading));
