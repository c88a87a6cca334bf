/** @import {TableAnswer, TableOptions, TableRoute} from "../routes.js" */
/** @import {Phrase, State} from "../types.js" */
import { send } from "../shell/api.js";
import { screenKey } from "../shell/places.js";
import { attempt } from "../shell/toast.js";
import { setTime } from "../shell/time.js";
import { changed } from "../shell/ui.js";
import { stepsOf, tempoOf } from "./pacing.js";
import { Socket } from "./socket.js";
import { condense, isTakeBack, standing } from "./story.js";
import { Turn } from "./turn.js";

/** A phrase for each new sealed move that the story leaves out, for a screen reader.
 * @param {State} before @param {State} after @returns {Phrase[]} */
function sealedMoves(before, after) {
  const lines = before.view && after.view ? after.view.log.slice(before.view.log.length) : [];
  return lines
    .filter((line) => /^\d.*\?$/.test(line))
    .map((line) => ({ say: "table.sealed", seat: parseInt(line) }))
    .filter(
      ({ seat }) => !after.story.some((said) => said.say === "table.sealed" && said.seat === seat),
    );
}

/** Whether every move that is due is a bot's, or comes from this seat's line-up.
 * @param {State} state */
const awaitsBots = ({ status, view, seats, seat, plan }) =>
  status === "playing" &&
  view.to_move.every((each) => seats[each].bot || (each === seat && plan.length));

/** A table as one token sees it. Its changes are shown at a human pace. */
export class Feed {
  /** @type {State | null} */
  shown = null;
  /** @type {State | null} */
  latest = null;
  /** All that has happened, up to the state that is shown. @type {Phrase[]} */
  story = [];
  /** What happened last, if the player saw it happen. @type {Phrase[]} */
  news = [];
  /** The factor on the duration of the `news`. */
  tempo = 0;
  /** Every move that has been shown, for a screen reader. @type {Phrase[]} */
  announced = [];
  /** @type {Phrase | null} */
  refusal = null;
  refusedForGood = false;
  /** The player is giving the seat away, so its loss needs no toast. */
  isLeaving = false;
  /** @type {Turn} */
  turn = new Turn(this);
  /** The story, including what was taken back. @type {Phrase[]} */
  #told = [];
  /** @type {State[]} */
  #queue = [];
  /** The timer that gives the player time to take in what is shown, or 0. */
  holding = 0;
  #waited = 0;
  #isSkipping = false;
  /** Whether this seat has ever shared its device. Another person may still hold the device. */
  isShared = false;

  /** @param {string} id @param {string | null} token */
  constructor(id, token) {
    this.id = id;
    this.token = token;
    this.socket = new Socket({
      id,
      greeting: () => ({
        token: token ?? screenKey(),
        story_from: this.latest ? this.latest.story_from + this.latest.story.length : 0,
      }),
      onState: (state) => this.#receive(state),
      onChange: changed,
      onRefusal: (phrase, final) => {
        this.refusal = phrase;
        this.refusedForGood = final;
        changed();
      },
    });
  }

  /** @template {TableRoute} R @param {R} route @param {TableOptions<R>} given
   * @returns {Promise<TableAnswer<R>>} */
  call(route, ...given) {
    return send(route.replace(/ \/$| (?=\/)/, " /tables/{table}"), {
      ...given[0],
      at: { ...given[0]?.at, table: this.id },
      token: this.token ?? screenKey(),
      patient: /\/(hint|try)$/.test(route),
    });
  }

  /** Like `call`, but a refusal is shown as a toast.
   * @template {TableRoute} R @param {R} route @param {TableOptions<R>} given */
  ask(route, ...given) {
    return attempt(() => this.call(route, ...given), this.shown?.players);
  }

  /** Whether the player is waiting only for the page, or for bots. */
  get canSkip() {
    const isBehind = this.#queue.length > 0 || Boolean(this.shown && awaitsBots(this.shown));
    return (
      Boolean(this.holding) && !this.turn.active && (isBehind || this.shown?.status === "over")
    );
  }

  /** Show everything at once, up to the next move of a person. */
  skip() {
    this.#isSkipping = true;
    this.#showNext();
  }

  /** @param {State} state */
  #receive(state) {
    const isOwnNews = state.turn !== this.latest?.turn || !this.#queue.length;
    this.latest = state;
    this.refusal = null;
    setTime(state.now);
    // A player who moves while the last act is still being shown should not wait for its end.
    const hasMoved = this.shown?.legal_moves?.length && this.turn.sent;
    this.#queue.push(state);
    if (state.story.some(isTakeBack)) {
      this.turn.lineUp.last = null;
      this.skip();
    } else if (!this.holding || hasMoved) this.#showNext();
    else if (isOwnNews) changed(); // redrawing for every bot's move would slow a phone
  }

  #showNext() {
    clearTimeout(this.holding);
    this.holding = 0;
    const steps = stepsOf(this.shown, this.#queue);
    for (; steps.length && !this.holding; steps.shift()) {
      const { states, news, seconds } = steps[0];
      const isLive = this.shown?.status === "playing";
      const tempo = isLive && !this.#isSkipping ? tempoOf(steps, this.#waited) : 0;
      this.#queue.splice(0, states.length).forEach((state) => this.#show(state));
      if (isLive && news.some(isTakeBack)) this.news = [];
      else if (isLive && seconds) [this.news, this.tempo] = [news, tempo];
      this.#waited += seconds * tempo;
      if (seconds * tempo)
        this.holding = setTimeout(() => this.#showNext(), 1000 * seconds * tempo);
    }
    if (!this.#queue.length && this.shown && !awaitsBots(this.shown)) {
      this.#waited = 0;
      this.#isSkipping = false;
    }
    this.turn.follow();
    changed();
  }

  /** @param {State} state */
  #show(state) {
    if (this.shown)
      this.announced.push(...sealedMoves(this.shown, state), ...condense(state.story));
    this.#told = [...this.#told.slice(0, state.story_from), ...state.story];
    this.story = standing(this.#told);
    this.shown = state;
  }
}
