/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { notePlace, placeAt } from "../shell/memory.js";
import { isCompact } from "../shell/screen.js";
import { bell, play } from "../shell/sound.js";
import { changed } from "../shell/ui.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";

const LONG = 60_000; // milliseconds
const MESSAGE = bell(1175, 0, 0.15, 0.4);

/** Whether the game went on while the player was not looking. That holds until their next move.
 * @param {State} state */
export function useReturn({ table, view, turn }) {
  const [back, setBack] = useState(
    /** @type {{turn: number | null, longGone: boolean} | null} */ (null),
  );
  const arriving = useRef(true);
  const lines = view.log.length;
  useEffect(() => {
    const note = () => notePlace(table, { seen: { lines, at: Date.now() } });
    const look = () => {
      const { seen } = placeAt(table);
      if (document.hidden) {
        if (!arriving.current) note();
        arriving.current = true;
        return;
      }
      if (arriving.current && lines > (seen?.lines ?? 0))
        setBack({ turn, longGone: seen !== undefined && Date.now() > seen.at + LONG });
      arriving.current = false;
      note();
    };
    look();
    document.addEventListener("visibilitychange", look);
    return () => document.removeEventListener("visibilitychange", look);
  }, [lines, turn]);
  const returned = back !== null && back.turn === turn;
  return { returned, longGone: returned && back.longGone, onRead: () => setBack(null) };
}

/** How many lines of other people's chat this browser has not shown yet. @param {Feed[]} feeds */
export function useUnread(feeds) {
  const [{ id, story }] = feeds;
  const isOwn = (/** @type {number | undefined} */ seat) =>
    feeds.some((feed) => feed.shown?.seat === seat);
  const lines = story.filter((said) => "text" in said && !isOwn(said.seat)).length;
  const unread = Math.max(0, lines - (placeAt(id).read ?? 0));
  const markRead = () => {
    if (!unread) return;
    notePlace(id, { read: lines });
    changed();
  };
  const heard = useRef(lines);
  useEffect(() => {
    if (lines > heard.current) play(MESSAGE);
    heard.current = lines;
    if (!isCompact()) markRead(); // the chat is always in sight
  }, [lines]);
  return { unread, markRead };
}
