/** @import {Phrase, State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { compiled } from "../shell/compiling.js";
import { waitingElsewhere } from "../shell/player.js";
import { preferences } from "../shell/preferences.js";
import { rivalOf } from "../shell/rivals.js";
import { NextTable } from "../shell/rows.js";
import { isCompact } from "../shell/screen.js";
import { Icon, classes, html } from "../shell/ui.js";
import { isolate, say, t } from "../shell/words.js";
import { useLayoutEffect, useRef } from "../vendor/hooks.js";
import { Curtain } from "./curtain.js";
import { Hint } from "./hint.js";
import { Lesson } from "./lesson.js";
import { WayToSeat } from "./own-seat.js";
import { PlayedFor } from "./played-for.js";
import { Absences, Clock, Nudge } from "./presence.js";
import { TakeBack } from "./take-back.js";

const SEARCHING = ["hard", "expert"]; // the levels that a busy or new server keeps waiting

/** `due` is a feed whose seat is to move, and `open` is the feed whose secrets may show.
 * @typedef {{feeds: Feed[], state: State, due?: Feed, open?: Feed, shared: boolean,
 *   recent: Phrase[], lift: (feed: Feed | null) => void}} Props */

/** @param {Props} props */
function promptOf({ feeds, state, due, open }) {
  const { view, players } = state;
  const game = GAMES[state.game];
  if (state.status === "over") return t("refuse.over");
  if (open?.turn.active) return say(game.task(view));
  if (due && !open) return t("curtain.pass", { seat: due.shown?.seat }, players);
  if ((open ? [open] : feeds).some((feed) => feed.turn.sent)) return t("sending");
  const seats = view.to_move;
  const levels = seats
    .map((seat) => state.seats[seat].bot)
    .map((bot) => rivalOf(game.name, bot)?.level ?? bot);
  if (levels.every((level) => SEARCHING.includes(level ?? "")))
    return t(
      compiled() === null ? "thinking" : "compiling.table",
      { seats, n: seats.length },
      players,
    );
  return say({ ...game.wait(view), seats, n: seats.length }, players);
}

/** What there is to do while others think. A small screen has room for one small button.
 * @param {{feeds: Feed[], state: State}} props */
function Meanwhile({ feeds, state }) {
  const brief = isCompact();
  const nudges = state.slow && !(brief && waitingElsewhere().length);
  return html`${nudges && html`<${Nudge} feeds=${feeds} state=${state} brief=${brief} />`}
    <${NextTable} look="primary" brief=${brief} />`;
}

/** What is asked of the player, and their choices. @param {Props} props */
export function Dock(props) {
  const { feeds, state, due, open, shared, recent, lift } = props;
  const game = GAMES[state.game];
  const turn = state.seat !== null && state.status === "playing" ? open?.turn : undefined;
  const dock = useRef(/** @type {HTMLElement | null} */ (null));
  // When the control in focus has gone, the keyboard starts again from the prompt.
  useLayoutEffect(() => {
    if (document.activeElement === document.body)
      dock.current?.querySelector("h2")?.focus({ preventScroll: true });
  });
  const lesson = turn?.lesson;
  const owner = turn && shared && isolate(state.players[state.seat ?? 0]);
  const tag = owner || (turn && due ? t("your_turn") : state.seat === null && t("watching"));
  const prompt = lesson
    ? html`<${Lesson} state=${state} lesson=${lesson} />`
    : html`${
        tag && html`<span class=${classes("tag", turn && "urgent")}>${tag}</span> `
      }${promptOf(props)}`;
  const hints = open && turn?.active && state.settings.hints && game.has_coach;
  const canSkip = !preferences.has_skipped && feeds[0].canSkip;
  // Against bots alone, a wait is too short to go to another table.
  const rests =
    !due && state.seat !== null && state.seats.filter(({ bot }) => !bot).length > feeds.length;

  return html`<section
    ref=${dock}
    class="dock"
    data-active=${Boolean(turn?.active)}
    data-phase=${state.view.phase}
    aria-busy=${Boolean(turn?.active && !turn.settled)}
    aria-labelledby="prompt"
  >
    <div class="absences">
      <${Absences} feeds=${feeds} state=${state} />
      ${turn && html`<${PlayedFor} key=${state.seat} state=${state} recent=${recent} />`}
    </div>
    <div class=${classes("prompt", lesson && "guide")} data-lesson=${lesson?.name}>
      <h2 id="prompt" tabindex="-1">${prompt}</h2>
      ${canSkip && html`<span class="aside skip" aria-hidden="true">${t("skip")}</span>`}
      ${state.deadline && html`<${Clock} deadline=${state.deadline} />`}
    </div>
    <div class="tools">
      ${turn && open && html`<${TakeBack} feed=${open} />`}
      <${WayToSeat} state=${state} brief=${isCompact()} />
      ${rests && html`<${Meanwhile} feeds=${feeds} state=${state} />`}
      ${hints && html`<${Hint} feed=${open} state=${state} />`}
      ${
        turn &&
        shared &&
        html`<button aria-label=${t("curtain.drop")} onClick=${() => lift(null)}>
          ${isCompact() ? html`<${Icon} name="hide" />` : t("curtain.drop")}
        </button>`
      }
    </div>
    ${turn && html`<${game.Choices} key=${state.seat} view=${state.view} turn=${turn} />`}
    ${!open && html`<${Curtain} feeds=${feeds} due=${due} lift=${lift} />`}
    <p class="unseen" aria-live="polite">
      ${due && (lesson ? prompt : `${t("your_turn")}. ${promptOf(props)}`)}
    </p>
  </section>`;
}
