/** @import {Markup, Phrase, Pile, View} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { Sheet } from "../shell/controls.js";
import { isCompact } from "../shell/screen.js";
import { Art, Icon, classes, html } from "../shell/ui.js";
import { hasText, say, sayPile, t } from "../shell/words.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { Chronicle } from "./chronicle.js";
import { condense, isTakeBack, movesAfter } from "./story.js";

const RECENT = 150; // phrases, which is more than a round has
const GAP = "\0"; // marks where the items go; no name can hold it

/** A phrase in its brief form, with its items drawn.
 * @param {string} game @param {Phrase} said @param {string[]} names @returns {Markup} */
export function pictured(game, said, names) {
  const key = hasText(`${said.say}.brief`) ? `${said.say}.brief` : said.say;
  const [before, after] = say({ ...said, say: key }, names, () => GAP).split(GAP);
  const items = /** @type {Pile} */ (said.items);
  const drawn =
    after !== undefined &&
    html`<span role="img" aria-label=${sayPile(items)}
      >${Object.entries(items).map(
        ([kind, n]) => html`<span class="pictured">${n}<${Art} of="${game}/${kind}" /></span>`,
      )}</span
    >`;
  return html`${before}${drawn}${after}${" "}`;
}

/** The last move, in a place of its own. On a small screen a tap on it opens the log and the chat.
 * @param {{view: View, story: Phrase[], since?: number, feeds?: Feed[],
 *   chat?: {unread: number, markRead: () => void},
 *   returned?: boolean, longGone?: boolean, onRead?: () => void}} props */
export function LastMove({ view, story, since = 0, feeds, chat, returned, longGone, onRead }) {
  const game = GAMES[view.edition.game];
  const [open, setOpen] = useState(false);
  const title = t(feeds?.length ? "log.open" : "log");
  const missed = since ? movesAfter(story, since) : 0;
  useEffect(() => void (longGone && missed > 1 && setOpen(true)), [longGone]);
  const phrases = story.slice(-1).some(isTakeBack)
    ? story.slice(-1)
    : game.lastMove(condense(story.filter((said) => said.line).slice(-RECENT)));
  const { seat, by, line } = phrases.at(-1) ?? {};
  const close = () => {
    setOpen(false);
    chat?.markRead();
    onRead?.();
  };
  const gained = phrases.some((said) => said.say.startsWith(game.scoring));
  return html`<div
    class=${classes(
      "last-move",
      `seat-${seat}`,
      gained && "gained",
      returned && missed > 0 && "returned",
    )}
  >
    <p key=${line}>
      ${returned && missed > 0 && html`<b>${t("since.count", { n: missed })}</b>`}
      ${
        phrases.length
          ? phrases.map((said) => pictured(game.name, said, view.players))
          : t("no_move")
      }
      ${by && html`<i>(${t(`by.${by}`)})</i>`}
    </p>
    ${
      isCompact() &&
      html`<button
          class="plain"
          aria-label=${chat?.unread ? `${title}: ${t("chat.unread", { n: chat.unread })}` : title}
          aria-haspopup="dialog"
          onClick=${() => setOpen(true)}
        >
          <${Icon} name=${feeds?.length ? "chat" : "log"} />
          ${Boolean(chat?.unread) && html`<span class="tag urgent">${chat?.unread}</span>`}
        </button>
        ${
          open &&
          html`<${Sheet} title=${title} onClose=${close}>
            ${() =>
              html`<${Chronicle}
                title=${t("log")}
                story=${story}
                names=${view.players}
                since=${since}
                feeds=${feeds}
              />`}
          <//>`
        }`
    }
  </div>`;
}
