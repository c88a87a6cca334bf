/** @import {Shelved} from "../shell/shelf.js" */
/** @import {Edition, Shapes, State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { Select, Switch } from "../shell/controls.js";
import { EditionUpload } from "../shell/edition-file.js";
import { AboutEdition, EditionChoice, isBuiltIn } from "../shell/editions.js";
import { NotifySwitch } from "../shell/push.js";
import { restock } from "../shell/shelf.js";
import { keepChoices } from "../shell/starting.js";
import { html } from "../shell/ui.js";
import { duration, t } from "../shell/words.js";
import { useEffect } from "../vendor/hooks.js";
import { ratedLine } from "./rating.js";

const SLOW = 3600;
const CLOCKS = [30, 60, 120, 300, SLOW, 86_400, 3 * 86_400, 7 * 86_400];

/** What the host of a waiting room decides. @param {{state: State, host?: Feed}} props */
export function HouseRules({ state, host }) {
  const { edition, settings } = state;
  useEffect(() => void (host && !isBuiltIn(edition) && restock()), [JSON.stringify(edition)]);
  const change = (/** @type {Shapes["Rules"]} */ body) => host?.ask("PATCH /", { body });
  const choose = (/** @type {Shelved} */ { key }) => {
    keepChoices(state.game, { edition: key });
    change({ edition: key });
  };
  const clocks = [...new Set([...CLOCKS, settings.clock ?? CLOCKS[0]])].map((seconds) => [
    seconds,
    seconds < SLOW ? duration(seconds) : t("room.slow_clock", { time: duration(seconds) }),
  ]);
  const upload = (/** @type {Edition} */ edition) => change({ edition });
  return html`<section class="panel">
    <h2>${t("room.rules")}</h2>
    ${(!host || !isBuiltIn(edition)) && html`<${AboutEdition} edition=${edition} />`}
    ${host && html`<${EditionChoice} game=${state.game} chosen=${edition} onPick=${choose} />`}
    <div class="fields">
      <${Select}
        label=${t("room.clock")}
        value=${settings.clock ?? 0}
        options=${[[0, t("room.no_clock")], ...clocks]}
        disabled=${!host}
        onPick=${(/** @type {string} */ seconds) => change({ clock: Number(seconds) || null })}
      />
    </div>
    ${state.slow && html`<p class="aside">${t("room.slow")}</p>`}
    ${state.slow && state.seat !== null && html`<${NotifySwitch} />`}
    <${Switch}
      label=${t("room.hints")}
      on=${settings.hints}
      disabled=${!host}
      onFlip=${(/** @type {boolean} */ hints) => change({ hints })}
    />
    ${
      host &&
      html`<${EditionUpload} game=${state.game} label=${t("room.upload")} onEdition=${upload} />`
    }
    ${state.club && html`<p class="callout">${ratedLine(state)}</p>`}
  </section>`;
}
