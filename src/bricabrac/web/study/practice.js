/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
/** @import {Marks} from "../table/turn.js" */
import { changed } from "../shell/ui.js";
import { Turn } from "../table/turn.js";

/** One attempt at a position. It stands in for a table's feed, so the same choices work in it. */
export class Practice {
  /** What the server said of the turn. @type {unknown} */
  tried = null;
  /** @type {Turn} */
  turn = new Turn(this);
  #ask;

  /** @param {Shapes["Position"]} position @param {Feed["call"]} ask @param {Marks | null} marks */
  constructor(position, ask, marks) {
    const { game, players, seat } = position.view;
    const table = { game, players, seat, status: "playing", turn: 0, plan: [], dropped_plan: [] };
    this.shown = this.latest = /** @type {State} */ (
      /** @type {any} */ ({ ...table, ...position })
    );
    this.oneMove = position.one_move;
    this.marks = marks;
    this.#ask = ask;
    this.turn.follow();
  }

  /** @param {string} method @param {string} path @param {any} [body] */
  async call(method, path, body) {
    if (path === "/preview") return { ...(await this.#ask(method, path, body)), turn: 0 };
    this.tried = await this.#ask("POST", "/try", { moves: body.moves });
    changed();
  }
}
