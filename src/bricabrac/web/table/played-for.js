/** @import {Phrase, State} from "../types.js" */
import { Icon, html } from "../shell/ui.js";
import { hasText, list, say, t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";
import { sayMove } from "./hint.js";
import { condense } from "./story.js";

const TOLD = 3; // only the latest moves are told; the log has the rest

/** What a bot has played for this seat since its owner's last turn.
 * @param {{state: State, recent: Phrase[]}} props */
export function PlayedFor({ state: { game, seat, seats, view, players }, recent }) {
  const [dismissed, dismiss] = useState(0);
  const played = recent.filter(
    (said) => said.seat === seat && said.by !== "forced" && (said.line ?? 0) > dismissed,
  );
  const last = played.at(-1);
  if (!last || seats[seat ?? 0].stand_in) return null;
  const deeds = condense(played).flatMap((said) => {
    if (said.say === "table.sealed")
      return t("played_for.card", {
        card: sayMove(game, view.log[(said.line ?? 0) - 1].replace(/^\d+ /, "")),
      });
    return hasText(`${said.say}.do`) ? say({ ...said, say: `${said.say}.do` }, players) : [];
  });
  const what = (deeds.length > TOLD ? "… " : "") + list(deeds.slice(-TOLD));
  return html`<div class="callout played-for">
    <p>${t(last.by === "clock" ? "played_for.clock" : "played_for.stand_in", { what })}</p>
    <button class="plain" aria-label=${t("close")} onClick=${() => dismiss(last.line ?? 0)}>
      <${Icon} name="close" />
    </button>
  </div>`;
}
