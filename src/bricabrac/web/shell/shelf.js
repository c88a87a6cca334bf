// The editions that a game may be started with: built in, the host's, the player's, their clubs'.
/** @import {Edition, Shapes} from "../types.js" */
import { call, persist } from "./api.js";
import { LISTING } from "./listing.js";
import { changed } from "./ui.js";

/** `key` is what the preferences keep.
 * @typedef {{key: string, edition: Edition, saved?: Shapes["SavedEdition"]}} Shelved */

/** @type {Shapes["Shelf"]} */
let shelf = { offered: [], saved: [] };
/** @type {Promise<void> | undefined} */
let stocking;

/** Ask the server, unless that has been done. */
export const stockShelf = () => (stocking ??= restock());

export async function restock() {
  shelf = (await persist(() => call("GET /editions")).catch(() => null)) ?? shelf;
  changed();
}

// The editor is another page, from which the Back button leads here.
addEventListener("pageshow", (event) => event.persisted && stocking && restock());

/** @param {string} game @returns {Shelved[]} */
export const editionsOf = (game) =>
  [
    ...[...LISTING[game].editions, ...shelf.offered].map((edition) => ({
      key: edition.name,
      edition,
    })),
    ...shelf.saved.map((saved) => ({ key: saved.id, edition: saved.edition, saved })),
  ].filter(({ edition }) => edition.game === game);
