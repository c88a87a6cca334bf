// The editions that a game may be started with: built in, the host's, the player's, their clubs'.
/** @import {Edition, Shapes} from "../types.js" */
import { call, persist } from "./api.js";
import { LISTING } from "./listing.js";
import { changed } from "./ui.js";

/** An edition on offer. The preferences remember it by its `key`.
 * @typedef {{key: string, edition: Edition, saved?: Shapes["SavedEdition"]}} Shelved */

/** @type {Shapes["Shelf"]} */
let shelf = { offered: [], saved: [] };
/** @type {Promise<void> | undefined} */
let stocking;

/** Fetches the editions, unless that has been done. */
export const stockShelf = () => (stocking ??= restock());

export async function restock() {
  shelf = (await persist(() => call("GET /editions")).catch(() => null)) ?? shelf;
  changed();
}

// The Back button may lead here from the editor, where editions may have changed.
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
