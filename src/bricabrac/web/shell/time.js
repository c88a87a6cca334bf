// The server's clock. This device's clock may be wrong by any amount.

let skew = 0;

/** @param {number} now The server's time, in seconds. */
export function setTime(now) {
  skew = now - Date.now() / 1000;
}

/** @param {number} moment By the server's clock. */
export const secondsUntil = (moment) => Math.max(0, moment - skew - Date.now() / 1000);
