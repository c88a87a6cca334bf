/** @import {Phrase} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { LineForm } from "../shell/controls.js";
import { classes, html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useLayoutEffect, useMemo, useRef } from "../vendor/hooks.js";
import { condense } from "./story.js";

const CHAT_LIMIT = 500;

/** The log and the chat, as one story. It follows the end unless the reader has scrolled away.
 * @param {{title: string, story: Phrase[], names: string[], feed?: Feed}} props */
export function Chronicle({ title, story, names, feed }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const lines = useMemo(
    () => condense(story).map((said) => entry(said, names)),
    [story.length, title],
  );
  useLayoutEffect(() => {
    if (list.current && following.current) list.current.scrollTop = list.current.scrollHeight;
  }, [lines]);
  const onScroll = (/** @type {any} */ { target }) => {
    following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 60;
  };
  return html`<section class="panel chronicle">
    <h2>${title}</h2>
    <ol ref=${list} tabindex="0" aria-label=${title} onScroll=${onScroll}>
      ${lines}
    </ol>
    ${
      feed?.token &&
      html`<${LineForm}
        label=${t("chat.write")}
        action=${t("chat.send")}
        limit=${CHAT_LIMIT}
        onText=${(/** @type {string} */ text) => feed.ask("POST", "/chat", { text })}
      />`
    }
  </section>`;
}

/** @param {Phrase} said @param {string[]} names */
function entry(said, names) {
  const look = classes(
    `seat-${said.seat}`,
    "round" in said && "round",
    "text" in said && "chat",
    "seat" in said && "n" in said && "gain",
  );
  return html`<li class=${look}>
    ${say(said, names)} ${said.by && html`<span class="tag">${t(`by.${said.by}`)}</span>`}
  </li>`;
}
