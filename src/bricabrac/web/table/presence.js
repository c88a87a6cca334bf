// People come and go: clocks and absences.
/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAbout } from "../shell/api.js";
import { AskFirst, Message, Opener } from "../shell/controls.js";
import { linkTo } from "../shell/places.js";
import { titleOf } from "../shell/rows.js";
import { secondsUntil } from "../shell/time.js";
import { Icon, html, useEverySecond } from "../shell/ui.js";
import { duration, t } from "../shell/words.js";
import { standInQuestion } from "./rating.js";

/** @param {{deadline: number}} props */
export function Clock({ deadline }) {
  useEverySecond();
  const left = secondsUntil(deadline);
  return html`<span role="timer" class="tag ${left < 10 ? "urgent" : ""}">${duration(left)}</span>`;
}

/** Offers a reminder to send to the people who are to move, in case no push reaches them.
 * @param {{feeds: Feed[], state: State, brief?: boolean}} props */
export function Nudge({ feeds, state, brief }) {
  const due = state.status === "playing" && state.seat !== null ? state.view.to_move : [];
  const seats = due.filter((seat) => {
    const { bot, stand_in: standIn } = state.seats[seat];
    return !bot && !standIn && !feeds.some((feed) => feed.shown?.seat === seat);
  });
  return (
    seats.length > 0 &&
    html`<${Opener} title=${t("nudge")} face=${brief ? html`<${Icon} name="bell" />` : undefined}>
      ${() => html`<${NudgeText} state=${state} seats=${seats} />`}
    <//>`
  );
}

/** @param {{state: State, seats: number[]}} props */
function NudgeText({ state: { table, game, players }, seats }) {
  const link = linkTo(`t/${table}`, useAbout()?.shared_url);
  const text = t("nudge.text", { seats, game: titleOf(game), n: seats.length, link }, players);
  return html`<p>${t("nudge.lead")}</p>
    <${Message} text=${text} label=${t("nudge")} />`;
}

/** @param {{feeds: Feed[], state: State}} props */
export function Absences({ feeds, state }) {
  useEverySecond();
  if (state.status !== "playing" || state.seat === null) return null;
  return state.seats.map(({ stand_in: standIn, away_since: away }, seat) => {
    const own = feeds.find((feed) => feed.shown?.seat === seat);
    const at = { seat };
    if (own && state.abandoned.includes(seat))
      return html`<p class="callout">${t("seat.abandoned", { seat }, state.players)}</p>`;
    if (own && standIn) {
      return html`<div class="callout">
        <p>${t("seat.stand_in", { seat }, state.players)}</p>
        <button class="primary" onClick=${() => own.ask("DELETE /seats/{seat}/stand-in", { at })}>
          ${t("seat.take_back")}
        </button>
      </div>`;
    }
    const due = feeds.some((feed) => feed.turn.active);
    const missed =
      state.view.to_move.includes(seat) || (state.settings.clock && state.awaited.includes(seat));
    if (own || standIn || !away || !missed || due) return null;
    const left = secondsUntil(away + state.grace);
    if (state.slow && left > 0 && !state.awaited.includes(seat)) return null;
    return html`<div class="callout" key=${seat}>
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
          question=${standInQuestion(state, seat)}
          onYes=${() => feeds[0].ask("PUT /seats/{seat}/stand-in", { at })}
        />`
      }
    </div>`;
  });
}
