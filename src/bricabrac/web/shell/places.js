// Addresses. What follows the # never reaches the server, so a seat's token may go there.
import { keepTokens } from "./memory.js";
import { changed } from "./ui.js";

// A relative <base> would shift as the address changes.
const base = /** @type {HTMLBaseElement} */ (document.querySelector("base"));
base.setAttribute("href", base.href);
addEventListener("hashchange", changed);

export const tableId = () => location.pathname.match(/\/t\/([^/]+)$/)?.[1];

export const marks = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string | number | null>} changes */
export function mark(changes) {
  const now = marks();
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) now.delete(key);
    else now.set(key, String(value));
  }
  history.replaceState(null, "", location.pathname + (String(now) && `#${now}`));
  changed();
}

/** @param {string} id @param {string[]} tokens */
export function goToTable(id, tokens) {
  location.assign(new URL(`t/${id}${tokens.length ? `#seat=${tokens.join(",")}` : ""}`, base.href));
}

/** Take the tokens out of a private link, and out of the address bar. @param {string} id */
export function claimSeats(id) {
  const tokens = marks().get("seat");
  if (!tokens) return;
  keepTokens(id, tokens.split(","));
  mark({ seat: null });
}

/** A link that other devices can open.
 * @param {string} path
 * @param {string | null | undefined} shared */
export function linkTo(path, shared) {
  return new URL(path, (isLoopback() && shared) || base.href).href;
}

export const isLoopback = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
