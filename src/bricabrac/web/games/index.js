/** @import {Game} from "../types.js" */
import { fundstuecke } from "./fundstuecke/index.js";
import { klunker } from "./klunker/index.js";

/** @type {Record<string, Game>} */
export const GAMES = { klunker, fundstuecke };
