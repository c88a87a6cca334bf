// Word of a rematch reaches a player on whichever page of the site they are.
/** @import {State} from "../types.js" */
import { useEffect } from "../vendor/hooks.js";
import { callPlayer } from "./alerts.js";
import { call } from "./api.js";
import { LISTING } from "./listing.js";
import { keepTokens, myTables, notePlace, placeAt } from "./memory.js";
import { goToTable, tableId } from "./places.js";
import { Icon, changed, html } from "./ui.js";
import { t } from "./words.js";

const REFRESH = 10_000;
const WATCHED = 4; // of the latest tables with other people

/** Take note of a table's rematch, if it has one that is new. @param {State} state */
export function noteRematch({ table, game, rematch }) {
  const { together, tokens, at } = placeAt(table);
  if (!rematch || !together) return;
  notePlace(table, { together: false, at });
  if (placeAt(rematch).game) return;
  keepTokens(rematch, tokens);
  notePlace(rematch, { game, invited: true });
  callPlayer(t("results.rematch"), LISTING[game].title);
  changed();
}

function lookForRematches() {
  const shared = myTables().filter((id) => placeAt(id).together && id !== tableId());
  for (const id of shared.slice(0, WATCHED)) {
    const { tokens } = placeAt(id);
    call("GET", `tables/${id}?glance=true`, { token: tokens[0] }).then(noteRematch, () => {});
  }
}

export function Invitation() {
  useEffect(() => {
    lookForRematches();
    setInterval(lookForRematches, REFRESH);
  }, []);
  const id = myTables().find((each) => placeAt(each).invited && each !== tableId());
  const dismiss = () => {
    if (id) notePlace(id, { invited: false });
    changed();
  };
  const game = id ? placeAt(id).game : "";
  return html`<div role="status">
    ${
      id &&
      html`<div class="notice invitation" key=${id}>
        <p>${t("results.invited", { game: LISTING[game]?.title ?? game })}</p>
        <button onClick=${() => goToTable(id, game, [])}>${t("results.join")}</button>
        <button class="plain" aria-label=${t("close")} onClick=${dismiss}>
          <${Icon} name="close" />
        </button>
      </div>`
    }
  </div>`;
}
