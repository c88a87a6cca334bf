import { Errand, LineForm, Opener } from "./controls.js";
import { rename } from "./player.js";
import { preferences } from "./preferences.js";
import { NAME_LIMIT } from "./starting.js";
import { attempt } from "./toast.js";
import { html } from "./ui.js";
import { t } from "./words.js";

/** Asks for the player's name, and then calls `run`.
 * @param {{action: string, run: () => Promise<unknown>}} props */
export function NameForm({ action, run }) {
  const onName = async (/** @type {string} */ name) => (await attempt(() => rename(name))) && run();
  return html`<${LineForm}
    label=${t("name")}
    action=${action}
    look="primary"
    limit=${NAME_LIMIT}
    start=${preferences.name}
    onText=${onName}
  />`;
}

/** A button for an action that other people will see. It first asks a nameless player for a name.
 * @param {{title: string, look?: string, run: () => Promise<unknown>}} props */
export function Named({ title, look, run }) {
  if (preferences.name.trim()) return html`<${Errand} look=${look} run=${run}>${title}<//>`;
  return html`<${Opener} title=${title} look=${look}>
    ${() =>
      html`<p>${t("name.why")}</p>
        <${NameForm} action=${t("join.go_on")} run=${run} />`}
  <//>`;
}
