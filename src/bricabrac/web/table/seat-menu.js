/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAbout } from "../shell/api.js";
import { AskFirst, Share } from "../shell/controls.js";
import { dropToken } from "../shell/memory.js";
import { linkTo } from "../shell/places.js";
import { changed, html } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** @param {{table: string}} props */
export function WatchLink({ table }) {
  const url = linkTo(`t/${table}#watch`, useAbout()?.shared_url);
  return html`<details>
    <summary>${t("seat.watch")}</summary>
    <p>${t("seat.watch_lead")}</p>
    <${Share} url=${url} label=${t("seat.watch")} />
  </details>`;
}

/** `feed` is that of the seat whose curtain is up.
 * @param {{feed?: Feed, state: State, close: () => void}} props */
export function SeatMenu({ feed, state, close }) {
  const { table, seat, settings, players } = state;
  const url = linkTo(`t/${table}#seat=${feed?.token}`, useAbout()?.shared_url);
  const stepAway = () => {
    close();
    feed?.ask("PUT", `/seats/${seat}/stand-in`);
  };
  const leaveDevice = () => {
    close();
    dropToken(table, feed?.token ?? null);
    changed();
  };
  return html`<p class="aside">${t(settings.hints ? "seat.hints_on" : "seat.hints_off")}</p>
    <${WatchLink} table=${table} />
    ${!feed && html`<p class="aside">${t("seat.lift_first")}</p>`}
    ${
      feed?.token &&
      html`<details>
        <summary>${t("seat.move")}</summary>
        <p>${t("seat.move_lead")}</p>
        <${Share} url=${url} label=${t("seat.move")} />
        <${AskFirst}
          title=${t("seat.remove")}
          question=${t("seat.remove_ask", { seat }, players)}
          onYes=${leaveDevice}
        />
      </details>`
    }
    ${
      feed?.token &&
      state.status === "playing" &&
      !state.first_game &&
      html`<${AskFirst}
        title=${t("seat.leave")}
        question=${t("seat.hand_over_ask", { seat }, players)}
        onYes=${stepAway}
      />`
    }`;
}
