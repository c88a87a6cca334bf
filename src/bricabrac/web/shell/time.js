// The server's clock. This device's may be wrong by any amount.

let skew = 0;

/** @param {number} now What the server has just said, in seconds. */
export function setTime(now) {
  skew = now - Date.now() / 1000;
}

/** @param {number} moment By the server's clock. */
export const secondsUntil = (moment) => Math.max(0, moment - skew - Date.now() / 1000);
