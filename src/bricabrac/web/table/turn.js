/** @import {Phrase, Preview} from "../types.js" */
/** @import {Feed} from "./feed.js" */
/** @import {Pick} from "./picks.js" */
import { Refusal } from "../shell/api.js";
import { notify } from "../shell/notice.js";
import { changed, sleep } from "../shell/ui.js";
import { picksOf } from "./picks.js";

/** What a seat has chosen but not yet played. Its own move, or a new phase, clears it. */
export class Turn {
  /** @type {Pick[]} */
  draft = [];
  /** Confirmed moves, to be played one in each turn of this phase. @type {Pick[]} */
  plan = [];
  /** What the server foresees after the draft. It lags behind until `settled`.
   * @type {Preview | null} */
  preview = null;
  settled = false;
  /** Why the last click did nothing. @type {Phrase | null} */
  objection = null;
  #feed;
  #phase = "";
  #moves = -1;
  #sent = false;
  /** @type {Pick | undefined} */
  #underWay;
  #question = "";

  /** @param {Feed} feed */
  constructor(feed) {
    this.#feed = feed;
  }

  /** Whether the seat may move at the table as it is shown. */
  get active() {
    const { shown, latest } = this.#feed;
    return (
      shown?.status === "playing" &&
      shown.view.legal_moves.length > 0 &&
      shown.turn === latest?.turn &&
      !this.#sent
    );
  }

  get moves() {
    return this.draft.map((pick) => pick.move);
  }

  /** The move that closes the draft, or null where one move is a whole turn. */
  get closer() {
    return this.#feed.shown?.closer ?? null;
  }

  /** The draft as a whole turn. */
  get closed() {
    return this.closer ? [...this.moves, this.closer] : this.moves;
  }

  /** Called whenever the table that is shown changes. */
  follow() {
    const { shown } = this.#feed;
    if (!shown?.view || shown.turn === null) return;
    const phase = `${shown.view.round} ${shown.view.phase}`;
    if (phase !== this.#phase || shown.turn !== this.#moves) {
      const goesOn = phase === this.#phase && this.#sent;
      this.plan = goesOn ? this.plan.filter((pick) => pick !== this.#underWay) : [];
      this.draft = [];
      this.preview = this.objection = null;
      this.#sent = false;
      this.#phase = phase;
      this.#moves = shown.turn;
    }
    if (this.plan.length && this.active) {
      this.#underWay = this.plan[0];
      this.send([this.#underWay.move]);
    } else this.#foresee();
  }

  /** @param {Pick[]} draft */
  choose(draft) {
    if (this.#sent) return;
    this.draft = draft;
    this.objection = null;
    this.#foresee();
    changed();
  }

  /** @param {string} move @param {number} copy */
  placeOf(move, copy = 0) {
    return this.draft.findIndex((pick) => pick.move === move && pick.copy === copy);
  }

  /** @param {string} move */
  toggle(move, copy = 0) {
    const place = this.placeOf(move, copy);
    this.choose(
      place < 0 ? [...this.draft, { move, copy }] : this.draft.filter((_, i) => i !== place),
    );
  }

  /** @param {string} move */
  add(move) {
    const refusal = this.settled && this.preview?.refusals[move];
    if (refusal) this.object(refusal);
    else this.choose(picksOf([...this.moves, move]));
  }

  /** Choose this move and no other. @param {string} move */
  only(move) {
    this.choose([{ move, copy: 0 }]);
  }

  /** @param {Phrase} phrase */
  object(phrase) {
    this.objection = phrase;
    changed();
  }

  /** @param {Pick[]} plan */
  lineUp(plan) {
    this.plan = plan;
    this.draft = [];
    this.follow();
    changed();
  }

  /** Sending twice is harmless, so this goes on until the server answers.
   * @param {string[]} moves */
  async send(moves) {
    if (!this.active) return;
    const turn = this.#moves;
    this.#sent = true;
    notify(null);
    while (turn === this.#feed.latest?.turn) {
      try {
        return await this.#feed.call("POST", "/moves", { turn, moves });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!error.status) await sleep(1);
        else if (error.status === 409) return;
        else return this.#fail(error.phrase);
      }
    }
  }

  /** @param {Phrase} phrase */
  #fail(phrase) {
    this.#sent = false;
    this.plan = [];
    notify(phrase, this.#feed.shown?.players);
  }

  async #foresee() {
    const { shown, latest } = this.#feed;
    const question = `${this.#phase} ${this.#moves} ${this.active} ${this.moves}`;
    const useful =
      latest?.status === "playing" &&
      shown?.turn === latest.turn &&
      (this.active || this.draft.length);
    if (!useful || question === this.#question) return;
    this.#question = question;
    this.settled = false;
    // Where one move is a whole turn, the empty draft's options foresee it.
    const moves = this.closer ? this.moves : [];
    const answer = await this.#feed.call("POST", "/preview", { moves }).catch((error) => error);
    if (question !== this.#question) return;
    if (!(answer instanceof Refusal)) {
      this.settled = answer.turn === this.#moves;
      if (this.settled) this.preview = answer;
    } else if (answer.status === 422 && moves.length) this.choose(this.draft.slice(0, -1));
    else {
      this.#question = "";
      setTimeout(() => this.#foresee(), 1000);
    }
    changed();
  }
}
