/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { callPlayer } from "../shell/alerts.js";
import { Bar } from "../shell/bar.js";
import { screenKey } from "../shell/places.js";
import { prefer, preferences } from "../shell/preferences.js";
import { isCompact, screenOf } from "../shell/screen.js";
import { html, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useEffect } from "../vendor/hooks.js";
import { clearAir } from "./air.js";
import { Announcer } from "./announcer.js";
import { Board, Progress } from "./board.js";
import { Chronicle } from "./chronicle.js";
import { isAlone } from "./company.js";
import { useCurtain } from "./curtain.js";
import { Dock } from "./dock.js";
import { LastMove } from "./last-move.js";
import { AfterGame } from "./next-steps.js";
import { Reaction } from "./reaction.js";
import { Results } from "./results.js";
import { useReturn, useUnread } from "./returning.js";
import { SeatMenu } from "./seat-menu.js";
import { lastTurnOf } from "./story.js";

/** Gives the handler by which a tap on the table skips the acts. Escape skips them too.
 * @param {Feed[]} feeds */
function useSkipping(feeds) {
  const skip = () => {
    if (!feeds.some((feed) => feed.canSkip)) return false;
    clearAir();
    for (const feed of feeds) feed.skip();
    if (!preferences.has_skipped) prefer({ has_skipped: true });
    return true;
  };
  useEffect(() => {
    const onKey = (/** @type {KeyboardEvent} */ { key }) =>
      key === "Escape" && !document.querySelector("dialog[open]") && skip();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [feeds.length, feeds[0]]);
  return skip;
}

/** @param {{feeds: Feed[]}} props */
export function Playing({ feeds }) {
  const curtain = useCurtain(feeds);
  const { open } = curtain;
  const due = feeds.find(
    ({ turn, shown }) => turn.active && !shown?.seats[shown.seat ?? 0].stand_in,
  );
  const feed = open ?? feeds[0];
  const state = /** @type {State} */ (feed.shown);
  const { view, seat, players } = state;
  const { title } = GAMES[state.game];
  const playing = state.status === "playing";
  const turn = seat !== null && playing ? open?.turn : undefined;
  const since = turn ? lastTurnOf(view.log, feed.story, seat, turn.lineUp.last) : 0;
  const recent = turn
    ? feed.story.filter((said) => (said.line ?? 0) > since && (said.seat !== seat || said.by))
    : [];
  const writers = isAlone(state) ? [] : open && playing ? [open] : feeds;
  const back = useReturn(state);
  const chat = useUnread(feeds);
  const skip = useSkipping(feeds);

  useTitle(due ? `${t("your_turn")} · ${title}` : title);
  useEffect(() => due && callPlayer(t("your_turn"), title, state.table, isAlone(state)), [due]);
  const ended = !playing && !feed.holding;
  const menu = (/** @type {() => void} */ close) =>
    html`${ended && !screenKey() && html`<${AfterGame} feeds=${feeds} state=${state} />`}
      <${SeatMenu} feeds=${feeds} feed=${playing ? open : feed} state=${state} close=${close} />`;

  return html`<div class=${screenOf(state.game)}>
    <${Bar} edition=${view.edition} isLesson=${state.first_game} menu=${menu}>
      ${isCompact() && !ended && html`<${Progress} view=${view} />`}
    <//>
    <main class="table">
      <${LastMove}
        view=${view}
        story=${feed.story}
        since=${since}
        feeds=${writers}
        chat=${chat}
        ...${back}
        returned=${back.returned || curtain.shared}
      />
      ${
        ended
          ? html`<${Results} feeds=${feeds} state=${state} />`
          : html`<${Board}
                view=${view}
                seats=${state.seats}
                story=${feed.story}
                recent=${recent}
                turn=${turn}
                news=${feeds[0].news}
                tempo=${feeds[0].tempo}
                onTap=${skip}
              />
              <${Dock} feeds=${feeds} state=${state} due=${due} recent=${recent} ...${curtain} />`
      }
      ${
        !isCompact() &&
        html`<${Chronicle}
          title=${t("log")}
          story=${feed.story}
          names=${players}
          since=${since}
          feeds=${writers}
        />`
      }
      <${Reaction} state=${state} story=${feed.story} />
      <${Announcer} told=${feeds[0].announced} names=${players} />
    </main>
  </div>`;
}
