// People come and go: clocks, absences, and moving a seat.
/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAbout } from "../shell/api.js";
import { Share } from "../shell/controls.js";
import { linkTo } from "../shell/places.js";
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
    if (own || standIn || !away || !state.view.to_move.includes(seat)) return null;
    const left = away + state.grace - feeds[0].skew - Date.now() / 1000;
    return html`<div class="lesson">
      <p>
        ${t("seat.away", { seat }, state.players)}${" "}
        ${left > 0 && t("seat.grace", { time: duration(left) })}
      </p>
      ${
        left <= 0 &&
        html`<button onClick=${() => feeds[0].ask("PUT", path)}>${t("seat.hand_over")}</button>`
      }
    </div>`;
  });
}

/** @param {{feed?: Feed, state: State, close: () => void}} props */
export function SeatMenu({ feed, state, close }) {
  const shared = useAbout()?.shared_url;
  const { table, seat, settings } = state;
  const leave = () => {
    close();
    feed?.ask("PUT", `/seats/${seat}/stand-in`);
  };
  return html`<p class="aside">${t(settings.hints ? "seat.hints_on" : "seat.hints_off")}</p>
    <details>
      <summary>${t("seat.watch")}</summary>
      <p>${t("seat.watch_lead")}</p>
      <${Share} url=${linkTo(`t/${table}#watch`, shared)} label=${t("seat.watch")} />
    </details>
    ${
      feed?.token &&
      html`<details>
        <summary>${t("seat.move")}</summary>
        <p>${t("seat.move_lead")}</p>
        <${Share} url=${linkTo(`t/${table}#seat=${feed.token}`, shared)} label=${t("seat.move")} />
      </details>`
    }
    ${
      feed?.token &&
      state.status === "playing" &&
      html`<button onClick=${leave}>${t("seat.leave")}</button>`
    }`;
}
