/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { callPlayer } from "../shell/alerts.js";
import { Bar } from "../shell/bar.js";
import { isCompact, screenOf } from "../shell/screen.js";
import { html, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useEffect } from "../vendor/hooks.js";
import { Announcer } from "./announcer.js";
import { Board, Progress } from "./board.js";
import { Chronicle } from "./chronicle.js";
import { useCurtain } from "./curtain.js";
import { Dock } from "./dock.js";
import { LastMove } from "./last-move.js";
import { Results } from "./results.js";
import { useReturn } from "./returning.js";
import { SeatMenu } from "./seat-menu.js";
import { lastTurnOf } from "./story.js";

/** @param {{feeds: Feed[], several: boolean}} props */
export function Playing({ feeds, several }) {
  const curtain = useCurtain(feeds, several);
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
  const since = open && playing ? lastTurnOf(view.log, feed.story, seat) : 0;
  const writers = open && playing ? [open] : feeds;
  const back = useReturn(state);

  useTitle(due ? `${t("your_turn")} · ${title}` : title);
  useEffect(() => due && callPlayer(t("your_turn"), title, state.table), [due]);
  const menu = (/** @type {() => void} */ close) =>
    html`<${SeatMenu}
      feeds=${feeds}
      feed=${playing ? open : feed}
      state=${state}
      close=${close}
    />`;
  const ended = !playing && !feed.holding;

  return html`<div class=${screenOf(state.game)}>
    <${Bar}
      edition=${view.edition}
      label=${state.first_game ? t("lesson.title") : undefined}
      menu=${menu}
    >
      ${isCompact() && !ended && html`<${Progress} view=${view} />`}
    <//>
    <main class="table">
      <${LastMove}
        view=${view}
        story=${feed.story}
        since=${since}
        feeds=${writers}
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
                turn=${turn}
                news=${feeds[0].news}
              />
              <${Dock} feeds=${feeds} state=${state} due=${due} ...${curtain} />`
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
      <${Announcer} told=${feeds[0].announced} names=${players} />
    </main>
  </div>`;
}
