/** @import {Phrase, Preview} from "../types.js" */
/** @import {Feed} from "./feed.js" */
/** @import {Pick} from "./picks.js" */
import { Refusal, persist } from "../shell/api.js";
import { notePlace, placeAt } from "../shell/memory.js";
import { notify } from "../shell/toast.js";
import { changed } from "../shell/ui.js";
import { objectionOf } from "./lesson.js";
import { LineUp } from "./line-up.js";
import { picksOf } from "./picks.js";

/** Turns to mark on the pieces. @typedef {{better?: string[], worse?: string[]}} Marks */

/** A table's feed, or a `Practice`. With `oneMove`, a draft holds at most one move.
 * @typedef {{shown: Feed["shown"], latest: Feed["latest"], call: Feed["call"], turn: Turn,
 *   skip?: Feed["skip"], marks?: Marks | null, oneMove?: boolean,
 *   id?: string, isShared?: boolean}} Source */

/** A draft as it is stored for a reload. `at` names the seat and its turn.
 * @typedef {{at: string, picks: Pick[], closing: boolean}} KeptDraft */

/** What a seat has chosen but not yet played. The seat's move, or a new phase, clears it. */
export class Turn {
  /** @type {Pick[]} */
  draft = [];
  /** Whether the player has chosen the closing move too, where that is a choice. */
  closing = false;
  /** The last preview in this turn, perhaps of an earlier draft. It keeps the board from
   * flickering.
   * @type {Preview | null} */
  lastPreview = null;
  /** Whether `lastPreview` is for the current draft. */
  settled = false;
  /** Why the last click did nothing. @type {Phrase | null} */
  objection = null;
  /** Whether moves are on their way to the server. */
  sent = false;
  /** Grows whenever the seat confirms something, or its turn is over. */
  serial = 0;
  #feed;
  #phase = "";
  #moves = -1;
  #question = "";

  /** @param {Source} feed */
  constructor(feed) {
    this.#feed = feed;
    this.lineUp = new LineUp(feed);
  }

  /** Whether the seat may move at the table as it is shown. */
  get active() {
    const { shown, latest } = this.#feed;
    return (
      shown?.status === "playing" &&
      shown.view.legal_moves.length > 0 &&
      shown.turn === latest?.turn &&
      !this.sent &&
      !this.lineUp.isBusy
    );
  }

  /** The server's preview of the current draft, or null until it has come. */
  get preview() {
    return this.settled ? this.lastPreview : null;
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

  get marks() {
    return this.#feed.marks ?? null;
  }

  get isScripted() {
    return Boolean(this.#feed.shown?.first_game);
  }

  get lesson() {
    return (this.active && this.#feed.shown?.lesson) || null;
  }

  /** Called whenever the table that is shown changes. */
  follow() {
    const { shown } = this.#feed;
    if (!shown?.view || shown.turn === null) return;
    this.lineUp.follow();
    const phase = `${shown.view.round} ${shown.view.phase}`;
    if (phase !== this.#phase || shown.turn !== this.#moves) {
      const kept = this.#phase ? null : this.#kept;
      this.#clear();
      this.serial += Number(shown.turn !== this.#moves);
      this.lastPreview = null;
      this.sent = false;
      this.#phase = phase;
      this.#moves = shown.turn;
      if (kept?.at === this.#at && !this.lineUp.isBusy) this.choose(kept.picks, kept.closing);
    } else if (this.lineUp.isBusy) this.#clear();
    this.#foresee();
  }

  /** @param {Pick[]} draft */
  choose(draft, closing = this.closing) {
    if (this.sent || this.lineUp.isBusy || this.marks) return;
    const { oneMove } = this.#feed;
    this.draft = !oneMove ? draft : closing && !this.closing ? [] : draft.slice(-1);
    this.closing = closing && !(oneMove && this.draft.length);
    this.objection = null;
    this.#keep({ at: this.#at, picks: this.draft, closing: this.closing });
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
    this.choose(picksOf([...this.moves, move]));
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

  /** Why a first game does not want this move added. @param {string} move */
  offScript(move) {
    const { shown } = this.#feed;
    if (!shown?.first_game) return null;
    if (!this.lesson) return { say: "lesson.watch" };
    return objectionOf(shown.game, this.lesson, this.closing ? this.closed : this.moves, move);
  }

  /** Why a first game does not want these moves confirmed. @param {string[]} moves */
  shortOfScript(moves) {
    if (!this.isScripted) return null;
    if (!this.lesson) return { say: "lesson.watch" };
    const whole = String(moves.toSorted()) === String(this.lesson.moves.toSorted());
    return whole ? null : { say: "lesson.glowing" };
  }

  /** Play these moves in this turn, or with `oneByOne` each in a turn of its own.
   * @param {string[]} chosen */
  confirm(chosen, oneByOne = false) {
    const moves = this.lesson?.moves ?? chosen; // the chosen moves, in the script's order
    const now = this.active && !(oneByOne && moves.length > 1);
    if (this.sent || this.lineUp.isBusy || !(now || oneByOne)) return;
    this.serial += 1;
    if (now) this.#send(moves);
    else this.lineUp.set(moves);
    this.follow();
    changed();
  }

  get #at() {
    return `${this.#feed.shown?.seat} ${this.#moves} ${this.#phase}`;
  }

  /** On a shared device the next person could read a draft, so none is kept. */
  get #kept() {
    const { id, isShared } = this.#feed;
    return id && !isShared ? placeAt(id).draft : null;
  }

  /** @param {KeptDraft | null} draft */
  #keep(draft) {
    const { id, isShared } = this.#feed;
    if (id && !isShared) notePlace(id, { draft });
  }

  #clear() {
    if (this.#kept) this.#keep(null);
    this.draft = [];
    this.closing = false;
    this.objection = null;
  }

  /** Sending twice is harmless, so this retries until the server answers.
   * @param {string[]} moves */
  async #send(moves) {
    const turn = this.#moves;
    const tell = (/** @type {Refusal} */ { phrase }) => notify(phrase, this.#feed.shown?.players);
    this.sent = true;
    notify(null);
    try {
      await persist(() => this.#feed.call("POST /moves", { body: { turn, moves } }), {
        wanted: () => turn === this.#feed.latest?.turn,
        onRefusal: (refusal) => refusal.status && tell(refusal),
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 409) return notify({ say: "seat.had_moved" });
      this.sent = false;
      this.follow();
      tell(error);
    }
  }

  async #foresee() {
    const { shown, latest } = this.#feed;
    const useful =
      latest?.status === "playing" &&
      shown?.turn === latest.turn &&
      (this.active || this.draft.length);
    // Where one move is a whole turn, the empty draft's preview covers every option.
    const moves = this.closer ? this.moves : [];
    const question = useful ? `${this.#phase} ${this.#moves} ${moves}` : "";
    if (question === this.#question) return;
    this.#question = question;
    this.settled = false;
    const wanted = () => question !== "" && question === this.#question;
    const body = { moves, turn: this.#moves };
    const ask = () => this.#feed.call("POST /preview", { body });
    const answer = await persist(ask, { wanted }).catch((error) => error);
    if (!wanted()) return;
    if (!(answer instanceof Refusal)) {
      this.settled = answer.turn === this.#moves;
      if (this.settled) this.lastPreview = answer;
    } else if (answer.status === 422 && moves.length) this.choose(this.draft.slice(0, -1));
    changed();
  }
}
