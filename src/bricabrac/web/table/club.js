/** @import {State} from "../types.js" */
import { mine } from "../shell/player.js";
import { Icon, html } from "../shell/ui.js";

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
