// People come and go: clocks and absences.
/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { AskFirst } from "../shell/controls.js";
import { html, useEverySecond } from "../shell/ui.js";
import { duration, t } from "../shell/words.js";

/** @param {{deadline: number}} props */
export function Clock({ deadline }) {
  useEverySecond();
  const left = Math.max(0, deadline - Date.now() / 1000);
  return html`<span role="timer" class="tag ${left < 10 ? "urgent" : ""}">${duration(left)}</span>`;
}

/** @param {{feeds: Feed[], state: State}} props */
export function Absences({ feeds, state }) {
  useEverySecond();
  if (state.status !== "playing" || state.seat === null) return null;
  return state.seats.map(({ stand_in: standIn, away_since: away }, seat) => {
    const own = feeds.find((feed) => feed.shown?.seat === seat);
    const path = `/seats/${seat}/stand-in`;
    if (own && standIn) {
      return html`<div class="lesson">
        <p>${t("seat.stand_in", { seat }, state.players)}</p>
        <button class="primary" onClick=${() => own.ask("DELETE", path)}>
          ${t("seat.take_back")}
        </button>
      </div>`;
    }
    const due = feeds.some((feed) => feed.turn.active);
    const missed =
      state.view.to_move.includes(seat) || (state.settings.clock && state.awaited.includes(seat));
    if (own || standIn || !away || !missed || due) return null;
    const left = away + state.grace - feeds[0].skew - Date.now() / 1000;
    return html`<div class="lesson" key=${seat}>
      <p>
        ${t(
          state.awaited.includes(seat) ? "seat.awaited" : "seat.away",
          { seat },
          state.players,
        )}${" "}
        ${left > 0 && t("seat.grace", { time: duration(left) })}
      </p>
      ${
        left <= 0 &&
        html`<${AskFirst}
          title=${t("seat.hand_over")}
          question=${t("seat.hand_over_ask", { seat }, state.players)}
          onYes=${() => feeds[0].ask("PUT", path)}
        />`
      }
    </div>`;
  });
}
