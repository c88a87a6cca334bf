// For someone who opens their table on a device that does not know them.
/** @import {State} from "../types.js" */
import { Opener } from "../shell/controls.js";
import { marks } from "../shell/places.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** @param {{state: State, brief?: boolean}} props */
export function WayToSeat({ state: { seat, seats, players }, brief }) {
  const hasPeople = seats.some(({ bot }, place) => !bot && players[place] !== null);
  if (seat !== null || !hasPeople || marks().has("watch")) return null;
  const how = () =>
    html`<p>${t("seat.mine_how")}</p>
      <a class="button" href="me">${t("me.have_key")}</a>
      <p class="aside">${t("me.ask_host")}</p>`;
  const title = t(brief ? "seat.mine_short" : "seat.mine");
  return html`<${Opener} title=${title} heading=${t("seat.mine")}>${how}<//>`;
}
