/** @import {State} from "../types.js" */
import { marks } from "../shell/places.js";
import { useEffect } from "../vendor/hooks.js";

/** Whether one person plays against bots. @param {State} state */
export const isAlone = ({ seats }) => seats.filter(({ bot }) => !bot).length === 1;

/** The screen stays on for a spectator, and while a game with other people is live.
 * @param {State | null | undefined} state */
export function useWakeLock(state) {
  const isLive = state && state.status !== "over" && !state.slow;
  const isWanted =
    isLive && (state.seat === null || (state.status === "playing" && !isAlone(state)));
  const wanted = isWanted || marks().has("watch");
  useEffect(() => {
    if (!wanted) return;
    /** @type {Promise<WakeLockSentinel | void> | undefined} */
    let lock;
    // A browser ends the lock whenever the page is hidden, and may refuse it to save its battery.
    const hold = () => {
      if (!document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => {});
    };
    hold();
    document.addEventListener("visibilitychange", hold);
    return () => {
      document.removeEventListener("visibilitychange", hold);
      lock?.then((held) => held?.release());
    };
  }, [wanted]);
}
