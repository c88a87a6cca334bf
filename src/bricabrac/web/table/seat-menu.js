/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { AskFirst, Fold, Switch } from "../shell/controls.js";
import { abandonQuestion } from "../shell/my-tables.js";
import { prefer, preferences } from "../shell/preferences.js";
import { rivalOf } from "../shell/rivals.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { BigScreen } from "./big-screen.js";
import { ClubButton } from "./club.js";
import { Nudge } from "./presence.js";
import { MoveSeat } from "./private-link.js";
import { standInQuestion, ratedLine } from "./rating.js";

/** `feed` is for the seat whose curtain is lifted.
 * @param {{feeds: Feed[], feed?: Feed, state: State, close: () => void}} props */
export function SeatMenu({ feeds, feed, state, close }) {
  const { code, seat, settings } = state;
  const plays = feed?.token && state.status === "playing" && !state.abandoned.includes(seat ?? -1);
  const withOthers = state.seats.some(
    ({ bot }, other) => !bot && other !== seat && !state.abandoned.includes(other),
  );
  const handOver = () => seat !== null && feed?.ask("PUT /seats/{seat}/stand-in", { at: { seat } });
  const closeAnd = (/** @type {() => unknown} */ ask) => () => {
    close();
    ask();
  };
  const terms = `${t(settings.hints ? "seat.hints_on" : "seat.hints_off")} ${ratedLine(state)}`;
  const { game, rung } = state;
  return html`${
      rung && html`<p><b>${t("ladder.game", { n: rung })}.</b> ${t(`${game}.rung.${rung}`)}</p>`
    }
    ${state.status === "playing" && html`<p class="aside">${terms}</p>`}
    ${
      state.seats.some(({ bot }) => rivalOf(state.game, bot)) &&
      html`<${Switch}
        label=${t("rival.reactions")}
        on=${preferences.reactions}
        onFlip=${(/** @type {boolean} */ reactions) => prefer({ reactions })}
      />`
    }
    ${code && state.status === "playing" && html`<p>${t("code")}: <b>${code}</b></p>`}
    <${BigScreen} feed=${feeds[0]} state=${state} />
    ${!feed && html`<p class="aside">${t("seat.lift_first")}</p>`}
    ${
      feed?.token &&
      html`<${Fold} title=${t("seat.move")}>
        ${() => html`<${MoveSeat} feed=${feed} state=${state} close=${close} />`}
      <//>`
    }
    <div class="buttons even">
      <${Nudge} feeds=${feeds} state=${state} />
      ${
        plays &&
        !state.first_game &&
        html`<${AskFirst}
          title=${t("seat.leave")}
          question=${standInQuestion(state, seat ?? 0)}
          onYes=${closeAnd(handOver)}
        />`
      }
      ${
        plays &&
        html`<${AskFirst}
          title=${t("abandon")}
          question=${abandonQuestion(state, withOthers)}
          onYes=${closeAnd(() => feed?.ask("POST /abandon"))}
        />`
      }
      <${ClubButton} state=${state} />
    </div>`;
}
