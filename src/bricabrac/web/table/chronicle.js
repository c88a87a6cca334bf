/** @import {Phrase} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { LineForm, Select } from "../shell/controls.js";
import { notify } from "../shell/toast.js";
import { classes, html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import { condense } from "./story.js";

const CHAT_LIMIT = 500;

/** The log and the chat, as one story. It scrolls to the end unless the reader has scrolled away.
 * `since` is the line of the reader's last turn, and `feeds` are the seats that may chat.
 * @param {{title: string, story: Phrase[], names: string[], since?: number,
 *   feeds?: Feed[]}} props */
export function Chronicle({ title, story, names, since = 0, feeds = [] }) {
  const list = useRef(/** @type {HTMLElement | null} */ (null));
  const following = useRef(true);
  const lines = useMemo(() => {
    const told = condense(story);
    // What a move set off, such as a reveal, has the line of that move but no seat.
    const isLater = (/** @type {Phrase} */ { line = 0, seat }) =>
      line > since || (line === since && seat === undefined);
    const first = since ? told.findIndex(isLater) : -1;
    const entries = told.map((said) => entry(said, names));
    return first < 0
      ? entries
      : entries.toSpliced(first, 0, html`<li class="since">${t("since")}</li>`);
  }, [story.length, title, since]);
  useLayoutEffect(() => {
    if (list.current && following.current) list.current.scrollTop = list.current.scrollHeight;
  }, [lines]);
  // In a sheet, scroll to the reader's last turn. The list has no size until the sheet is open.
  useLayoutEffect(() => {
    requestAnimationFrame(() => {
      const inSheet = list.current?.closest("dialog") ? list.current : null;
      (inSheet?.querySelector(".since") ?? inSheet?.lastElementChild)?.scrollIntoView();
    });
  }, []);
  const onScroll = (/** @type {any} */ { target }) => {
    following.current = target.scrollHeight - target.scrollTop - target.clientHeight < 60;
  };
  const writers = feeds.filter((feed) => feed.token);
  return html`<section class="panel chronicle">
    <h2>${title}</h2>
    <ol ref=${list} tabindex="0" aria-label=${title} onScroll=${onScroll}>
      ${lines}
    </ol>
    ${writers.length > 0 && html`<${ChatForm} writers=${writers} names=${names} />`}
  </section>`;
}

/** If several people share a device, the writer picks their own name for each line.
 * @param {{writers: Feed[], names: string[]}} props */
function ChatForm({ writers, names }) {
  const [chosen, setChosen] = useState("");
  const writer = writers.length > 1 ? writers.find((feed) => feed.token === chosen) : writers[0];
  const send = async (/** @type {string} */ text) => {
    if (!writer) return notify({ say: "chat.who_first" });
    setChosen("");
    return writer.ask("POST /chat", { body: { text } });
  };
  const choose = (/** @type {string} */ seat) =>
    setChosen(writers.find((feed) => String(feed.shown?.seat) === seat)?.token ?? "");
  const seats = writers.map((feed) => feed.shown?.seat ?? 0);
  return html`${
      writers.length > 1 &&
      html`<${Select}
        bare
        label=${t("chat.who")}
        value=${writer?.shown?.seat ?? ""}
        options=${[["", t("chat.who")], ...seats.map((seat) => [seat, names[seat]])]}
        onPick=${choose}
      />`
    }
    <${LineForm}
      label=${t("chat.write")}
      action=${t("chat.send")}
      limit=${CHAT_LIMIT}
      onText=${send}
    />`;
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
