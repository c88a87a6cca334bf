// An edition as it is being changed. It outlasts a reload, and each step can be undone.
/** @import {Edition, Shapes} from "../types.js" */
import { call, persist } from "../shell/api.js";
import { same } from "../shell/editions.js";
import { recall, remember } from "../shell/memory.js";
import { mark, marks } from "../shell/places.js";
import { changed, sleep } from "../shell/ui.js";

const SECONDS_BEFORE_A_CHECK = 0.15;

/** @typedef {(string | number)[]} Path */

/** @typedef {{edition?: Edition, version?: number, club?: string | null}} Kept */

/** @param {string} id @returns {Kept | null} */
export const keptDraft = (id) => recall(`bricabrac.edition.${id}`);

export class Draft {
  /** The server's latest check. `of` is the edition that was checked.
   * @type {Shapes["Checked"] & {of?: Edition}} */
  checked = { edition: null, faults: [], doubts: [], far: false, base: null };
  /** @type {{edition: Edition, path?: string}[]} */
  #earlier = [];

  /** @param {string} id A saved edition's id, or the game's name.
   * @param {Edition} start @param {Shapes["SavedEdition"]} [saved] */
  constructor(id, start, saved) {
    const found = keptDraft(id);
    const isApart = saved && !saved.can_change && !marks().has("draft");
    const kept = isApart ? null : found;
    /** The player's earlier changes to somebody else's edition. They are set apart, so that the
     * edition's link shows the original. */
    this.apart = isApart && found?.edition ? found : null;
    /** The club to save for, null for the player, or undefined until the player has chosen.
     * @type {string | null | undefined} */
    this.chosenClub = found?.club;
    this.id = id;
    this.saved = saved;
    this.start = start;
    /** @type {Edition} */
    this.edition = kept ? { ...start, ...kept.edition } : start;
    /** The saved version that the changes were made to. */
    this.version = kept?.version ?? saved?.version;
    this.checking = this.#check();
  }

  get isChanged() {
    return !same(this.edition, this.start);
  }

  /** Whether the saved edition has changed since these changes were begun. */
  get isOutdated() {
    return this.saved && this.version !== this.saved.version;
  }

  /** The club to save for, or null for the player. A copy is the player's own by default. */
  get club() {
    if (this.chosenClub !== undefined) return this.chosenClub;
    return this.saved?.can_change ? this.saved.club : null;
  }

  /** @param {string | null} club */
  chooseClub(club) {
    this.chosenClub = club;
    this.#become(this.edition);
  }

  /** Go on with the earlier draft, or forget it. @param {boolean} isWanted */
  settleApart(isWanted) {
    const { apart } = this;
    this.apart = null;
    if (apart && isWanted) this.replace({ ...this.start, ...apart.edition });
    else this.#become(this.edition);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** @param {Path} path @returns {any} */
  at(path) {
    return path.reduce((/** @type {any} */ part, key) => part?.[key], this.edition);
  }

  /** With `typed`, changes in a row to one field are undone as one step.
   * @param {Path} path @param {unknown} value */
  set(path, value, typed = false) {
    /** @type {any} */
    const edition = structuredClone(this.edition);
    path.slice(0, -1).reduce((part, key) => part[key], edition)[path[path.length - 1]] = value;
    this.replace(edition, typed ? String(path) : undefined);
  }

  /** @param {Edition} edition @param {string} [path] */
  replace(edition, path) {
    if (!path || this.#earlier.at(-1)?.path !== path)
      this.#earlier.push({ edition: this.edition, path });
    this.#become(edition);
  }

  undo() {
    const last = this.#earlier.pop();
    if (last) this.#become(last.edition);
  }

  /** @param {Shapes["SavedEdition"]} saved What the server has now. */
  noteOther(saved) {
    Object.assign(this, { saved, start: saved.edition });
  }

  /** Go back to what the server has. */
  discard() {
    this.version = this.saved?.version;
    this.replace(this.start);
  }

  /** @param {Shapes["SavedEdition"]} saved @param {Edition} sent */
  noteSaved(saved, sent) {
    remember(`bricabrac.edition.${this.id}`, null);
    Object.assign(this, { id: saved.id, version: saved.version, chosenClub: undefined });
    this.noteOther(saved);
    this.#become(this.edition === sent ? saved.edition : this.edition);
  }

  /** @param {Edition} edition */
  #become(edition) {
    this.edition = edition;
    const changes = this.isChanged ? { edition, version: this.version } : this.apart;
    remember(`bricabrac.edition.${this.id}`, { ...changes, club: this.chosenClub });
    mark({ draft: this.isChanged && this.saved?.can_change === false ? "mine" : null });
    this.checking = this.#check();
  }

  async #check() {
    const { edition } = this;
    const wanted = () => edition === this.edition;
    const ask = () => call("POST /editions/check", { body: { game: edition.game, edition } });
    await sleep(SECONDS_BEFORE_A_CHECK);
    const answer = await persist(ask, { wanted }).catch(() => null);
    if (answer && wanted()) this.checked = { ...answer, of: edition };
    changed();
  }
}
