// Banners that show on every page.
import { useEffect } from "../vendor/hooks.js";
import { callPlayer } from "./alerts.js";
import { BUILD, LISTING } from "./listing.js";
import { notePlace, placeAt } from "./memory.js";
import { mine, waitingElsewhere } from "./player.js";
import { goToTable } from "./seats.js";
import { Icon, changed, html } from "./ui.js";
import { t } from "./words.js";

export function Invitation() {
  const next = waitingElsewhere().find((each) => each.invited && !placeAt(each.table).dismissed);
  const game = next ? (LISTING[next.game]?.title ?? next.game) : "";
  useEffect(() => next && callPlayer(t("results.rematch"), game, next.table), [next?.table]);
  const dismiss = () => {
    if (next) notePlace(next.table, { dismissed: true });
    changed();
  };
  return html`<div role="status">
    ${
      next &&
      html`<div class="toast invitation" key=${next.table}>
        <p>${t("results.invited", { game })}</p>
        <button onClick=${() => goToTable(next.table, next.tokens)}>${t("results.join")}</button>
        <button class="plain" aria-label=${t("close")} onClick=${dismiss}>
          <${Icon} name="close" />
        </button>
      </div>`
    }
  </div>`;
}

/** Offers a reload after an upgrade. Reloading unasked could lose a draft, or a key that is shown
 * only once. */
export function Upgrade() {
  const isStale = mine.build !== undefined && mine.build !== BUILD;
  return html`<div role="status">
    ${
      isStale &&
      html`<div class="toast invitation upgrade">
        <p>${t("upgrade")}</p>
        <button onClick=${() => location.reload()}>${t("upgrade.reload")}</button>
      </div>`
    }
  </div>`;
}
