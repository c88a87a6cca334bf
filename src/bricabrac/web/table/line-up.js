/** @import {Source} from "./turn.js" */
import { Refusal, persist } from "../shell/api.js";
import { notify } from "../shell/toast.js";
import { changed } from "../shell/ui.js";

/** A change on its way to the server. Empty `moves` cancel the line-up. `position` is set once the
 * server has stored the change.
 * @typedef {{moves: string[], turn: number, amends: boolean, position?: number}} Wish */

/** The moves that a seat has lined up. The server keeps and plays them. */
export class LineUp {
  /** The last line-up confirmed here: the log's length then, and the number of moves.
   * @type {{line: number, count: number} | null} */
  last = null;
  /** Moves that were taken out of the line-up, and can be put back. @type {string[]} */
  removed = [];
  #feed;
  /** @type {Wish | null} */
  #wish = null;
  #sending = Promise.resolve();
  #droppedAt = -1;

  /** @param {Source} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** The lined-up moves, in the state that is shown. */
  get moves() {
    return this.#wish?.moves.length ? this.#wish.moves : (this.#feed.shown?.plan ?? []);
  }

  /** "sending" or "cancelling" until the server has the change, and then "stored". "played" means
   * that the server has played the moves, but the page has not shown them yet. */
  get status() {
    const wish = this.#wish;
    if (wish && wish.position === undefined) return wish.moves.length ? "sending" : "cancelling";
    const { latest } = this.#feed;
    const current = !wish?.position || (latest?.position ?? 0) >= wish.position;
    return current && !latest?.plan.length ? "played" : "stored";
  }

  get isBusy() {
    return this.#wish !== null || this.moves.length > 0;
  }

  /** Called whenever the table that is shown changes. */
  follow() {
    const { shown } = this.#feed;
    if (!shown) return;
    if ((this.#wish?.position ?? Infinity) <= shown.position) this.#wish = null;
    if (!shown.dropped_plan.length || shown.turn === this.#droppedAt) return;
    this.#droppedAt = shown.turn ?? -1;
    notify({ say: "line_up.dropped" });
  }

  /** Replaces the line-up. Changes are sent in order, and a newer change stops the retries of an
   * older one.
   * @param {string[]} moves */
  set(moves) {
    const [{ shown }, amends] = [this.#feed, this.isBusy];
    if (!amends) {
      this.last = { line: shown?.view.log.length ?? 0, count: moves.length };
      this.removed = [];
    }
    const wish = (this.#wish = { moves, turn: shown?.turn ?? 0, amends });
    notify(null);
    this.#sending = this.#sending.then(() => this.#send(wish));
  }

  /** Take one move out, unless it has been played. @param {number} place */
  remove(place) {
    const fromEnd = this.moves.length - place;
    this.#feed.skip?.(); // the page may be behind
    const { moves } = this;
    if (fromEnd > moves.length) return notify({ say: "line_up.too_late", n: 1 });
    this.removed.push(moves[moves.length - fromEnd]);
    this.set(moves.toSpliced(-fromEnd, 1));
    changed();
  }

  /** Put a move back that was taken out. A closing move stays last. @param {string} move */
  restore(move) {
    this.#feed.skip?.();
    const { moves } = this;
    if (!moves.length) return notify({ say: "line_up.played" });
    const closes = moves.at(-1) === this.#feed.shown?.closer;
    this.removed.splice(this.removed.indexOf(move), 1);
    this.set(moves.toSpliced(moves.length - Number(closes), 0, move));
    changed();
  }

  /** @param {Wish} wish */
  async #send(wish) {
    const { moves, turn } = wish;
    const ask = () =>
      moves.length
        ? this.#feed.call("PUT /plan", { body: { turn, moves } })
        : this.#feed.call("DELETE /plan");
    try {
      const state = await persist(ask, { wanted: () => this.#wish === wish });
      wish.position = state?.position;
      const played = (state?.turn ?? turn) - turn;
      if (!moves.length && played > 0) notify({ say: "line_up.too_late", n: played });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#wish === wish) this.#wish = null;
      if (error.status !== 409) notify(error.phrase, this.#feed.shown?.players);
      else if (!(await this.#isBeingPlayed(wish)))
        notify({ say: wish.amends ? "line_up.unchanged" : "line_up.dropped" });
    }
    this.#feed.turn.follow();
    changed();
  }

  /** Whether the server has these moves already. A retry is refused as stale if an earlier try
   * arrived and only its answer was lost.
   * @param {Wish} wish */
  async #isBeingPlayed({ moves, turn }) {
    const state = await persist(() => this.#feed.call("GET /")).catch(() => null);
    const own = state?.view?.log.filter((line) => parseInt(line) === state.seat) ?? [];
    const known = [
      ...own
        .slice(own.length - ((state?.turn ?? 0) - turn))
        .map((line) => line.replace(/^\d+ /, "")),
      ...(state?.plan ?? []),
    ];
    return moves.every((move, place) => move === known[place]);
  }
}
