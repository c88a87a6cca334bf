// What a table has to do with a club or a rating.
/** @import {State} from "../types.js" */
import { mine } from "../shell/player.js";
import { Icon, html } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** Whether the game counts, where somebody might expect it to. @param {State} state */
export function ratedLine({ club, unrated, seat }) {
  if (!club && (seat === null || ["lesson", "friendly"].includes(unrated ?? ""))) return "";
  return t(unrated ? `unrated.${unrated}` : club ? "rated.club" : "rated.own");
}

/** @param {{state: State}} props */
export function ClubButton({ state }) {
  const club = mine.clubs?.find((each) => each.club === state.club);
  return (
    club &&
    html`<a class="button" href="clubs/${club.club}">
      <${Icon} name="club" /><bdi>${club.name}</bdi>
    </a>`
  );
}
