/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
/** @import {Marks} from "../table/turn.js" */
import { changed } from "../shell/ui.js";
import { Turn } from "../table/turn.js";

/** One attempt at a position. It stands in for a table's feed, so the same choices work in it. */
export class Practice {
  /** What the coach made of the turn. @type {Shapes["Verdict"] | null} */
  verdict = null;
  /** @type {Turn} */
  turn = new Turn(this);
  #ask;

  /** @param {State} table @param {Shapes["Position"]} position @param {Feed["call"]} ask
   * @param {Marks | null} marks */
  constructor(table, position, ask, marks) {
    const own = { status: "playing", turn: 0, plan: [], dropped_plan: [], first_game: false };
    this.shown = this.latest = /** @type {State} */ ({ ...table, ...position, ...own });
    this.oneMove = position.one_move;
    this.marks = marks;
    this.#ask = ask;
    this.turn.follow();
  }

  /** @param {string} method @param {string} path @param {any} [body] */
  async call(method, path, body) {
    if (path === "/preview") return { ...(await this.#ask(method, path, body)), turn: 0 };
    this.verdict = await this.#ask("POST", "/try", { moves: body.moves });
    changed();
  }
}
