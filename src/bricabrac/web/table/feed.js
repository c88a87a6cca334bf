/** @import {TableAnswer, TableOptions, TableRoute} from "../routes.js" */
/** @import {Phrase, State} from "../types.js" */
import { GAMES } from "../games/index.js";
import { send } from "../shell/api.js";
import { attempt } from "../shell/toast.js";
import { pace } from "../shell/preferences.js";
import { isCompact } from "../shell/screen.js";
import { setTime } from "../shell/time.js";
import { changed } from "../shell/ui.js";
import { Socket } from "./socket.js";
import { condense } from "./story.js";
import { Turn } from "./turn.js";

const SECONDS_A_TURN = 0.8;
const SECONDS_A_STRIP = 2.4; // a small screen tells a moment in two lines
const FAR_BEHIND = 24;

/** @param {Phrase} said */
const isPlay = (said) => said.line && said.say !== "table.sealed";

/** The story keeps quiet about who has chosen, which the board shows.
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

/** A table as one token sees it. Bots move at once, so changes are shown one by one at a human
 * pace. */
export class Feed {
  /** @type {State | null} */
  shown = null;
  /** @type {State | null} */
  latest = null;
  /** All that has happened, up to the state that is shown. @type {Phrase[]} */
  story = [];
  /** What happened last, if the player saw it happen. @type {Phrase[]} */
  news = [];
  /** Every move that has been shown, for a screen reader. @type {Phrase[]} */
  announced = [];
  /** @type {Phrase | null} */
  refusal = null;
  refusedForGood = false;
  /** The player is giving the seat away, and needs no word that it is gone. */
  isLeaving = false;
  /** @type {Turn} */
  turn = new Turn(this);
  /** @type {State[]} */
  #queue = [];
  /** Whether the player is being given time to take in what is shown. */
  holding = false;

  /** @param {string} id @param {string | null} token */
  constructor(id, token) {
    this.id = id;
    this.token = token;
    this.socket = new Socket({
      id,
      greeting: () => ({
        token,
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
      token: this.token,
      patient: /\/(hint|try)$/.test(route),
    });
  }

  /** The same, and a refusal is shown.
   * @template {TableRoute} R @param {R} route @param {TableOptions<R>} given */
  ask(route, ...given) {
    return attempt(() => this.call(route, ...given), this.shown?.players);
  }

  /** @param {State} state */
  #receive(state) {
    this.latest = state;
    this.refusal = null;
    setTime(state.now);
    this.#queue.push(state);
    if (this.holding) changed();
    else this.#showNext();
  }

  #showNext() {
    for (let state; !this.holding && (state = this.#queue.shift());) {
      const playing = this.shown?.status === "playing";
      if (playing && state.story.length) this.news = state.story;
      if (this.shown)
        this.announced.push(...sealedMoves(this.shown, state), ...condense(state.story));
      this.story = [...this.story.slice(0, state.story_from), ...state.story];
      this.shown = state;
      const seconds = playing ? this.#secondsFor(state) : 0;
      if (!seconds) continue;
      this.holding = true;
      setTimeout(() => {
        this.holding = false;
        this.#showNext();
      }, 1000 * seconds);
    }
    this.turn.follow();
    changed();
  }

  /** @param {State} state */
  #secondsFor({ game, story, view, settings }) {
    if (document.hidden || this.#queue.length > FAR_BEHIND || !story.some(isPlay)) return 0;
    const moment = GAMES[game].moment(story, view)?.seconds ?? SECONDS_A_TURN;
    const seconds = isCompact() ? Math.min(moment, SECONDS_A_STRIP) : moment;
    return seconds * (settings.clock ? Math.min(pace(), 0.5) : pace());
  }
}
