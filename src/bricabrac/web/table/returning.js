/** @import {State} from "../types.js" */
import { notePlace, placeAt } from "../shell/memory.js";
import { useEffect, useRef, useState } from "../vendor/hooks.js";

const LONG = 60_000; // milliseconds

/** Whether the game went on while this player was not looking. It lasts until their next move.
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
