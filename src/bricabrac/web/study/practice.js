/** @import {Shapes, State} from "../types.js" */
/** @import {Marks} from "../table/turn.js" */
import { Refusal } from "../shell/api.js";
import { changed } from "../shell/ui.js";
import { Turn } from "../table/turn.js";

/** The routes of a puzzle, or of a review's decision.
 * @typedef {object} PositionRoutes
 * @property {() => Promise<Shapes["Position"]>} look
 * @property {(body: Shapes["Turn"]) => Promise<Shapes["Preview"]>} preview
 * @property {(body: Shapes["Turn"]) => Promise<unknown>} judge
 */

/** One attempt at a position. It stands in for a table's feed, so a game's `Choices` work on it. */
export class Practice {
  /** What the server said of the turn. @type {unknown} */
  tried = null;
  /** Whether the last attempt to send the turn got no answer. It is sent again until one comes. */
  isOffline = false;
  /** @type {Turn} */
  turn = new Turn(this);
  #routes;

  /** @param {Shapes["Position"]} position @param {PositionRoutes} routes
   * @param {Marks | null} marks */
  constructor(position, routes, marks) {
    const { game, players, seat } = position.view;
    const table = { game, players, seat, status: "playing", turn: 0, plan: [], dropped_plan: [] };
    this.shown = this.latest = /** @type {State} */ (
      /** @type {any} */ ({ ...table, ...position })
    );
    this.oneMove = position.one_move;
    this.marks = marks;
    this.#routes = routes;
    this.turn.follow();
  }

  /** @param {string} route @param {any} [options] @returns {Promise<any>} */
  async call(route, { body } = {}) {
    const { moves } = body;
    if (route === "POST /preview") return { ...(await this.#routes.preview({ moves })), turn: 0 };
    try {
      this.tried = await this.#routes.judge({ moves });
    } catch (error) {
      this.isOffline = error instanceof Refusal && !error.status;
      throw error;
    } finally {
      changed();
    }
  }
}
