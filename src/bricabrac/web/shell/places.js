// Addresses. What follows the # never reaches the server, so a seat's token may go there.
import { changed } from "./ui.js";

// A relative <base> would shift as the address changes.
const base = /** @type {HTMLBaseElement} */ (document.querySelector("base"));
base.setAttribute("href", base.href);

// Safari throws if a page changes its address 100 times in 30 seconds.
const ADDRESS_PAUSE = 350;
const fromAddress = () => new URLSearchParams(location.hash.slice(1));
let current = fromAddress();
let pausing = 0;
/** A function to close each open sheet. @type {(() => void)[]} */
const sheets = [];
let isOnSheet = Boolean(history.state?.isSheet);

addEventListener("hashchange", () => {
  current = fromAddress();
  changed();
});
// Another tab, or a page that the Back button has left, may have changed what is remembered.
addEventListener("storage", changed);
addEventListener("pageshow", changed);

export const tableId = () => location.pathname.match(/\/t\/([^/]+)$/)?.[1];

/** On a strategy or puzzles page: which `part` it is, and of which `game`. */
export const learnPlace = () =>
  location.pathname.match(/\/(?<part>strategy|puzzles)\/(?<game>[^/]+)$/)?.groups;

/** On a page about players: which `part` it is, and the `id` of its club, deal, game or edition. */
export const playersPlace = () =>
  location.pathname
    .slice(new URL(base.href).pathname.length)
    .match(/^(?<part>me|history|join|clubs|deals|ladder|editions)(\/(?<id>[^/]+))?$/)?.groups;

/** The marks: the parameters after the #. The address bar may lag behind them. */
export const marks = () => current;

/** The key that lets a big screen watch a table that it could not otherwise see. */
export const screenKey = () => current.get("watch") || null;

const address = () => location.pathname + (String(current) && `#${current}`);

/** @typedef {Record<string, string | number | null>} Changes */

/** @param {Changes} changes */
function marksWith(changes) {
  const next = new URLSearchParams(current);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) next.delete(key);
    else next.set(key, String(value));
  }
  return next;
}

/** @param {URLSearchParams} some */
const sorted = (some) => String([...some].sort());

/** Changes the parameters after the #. Null removes a parameter. With `asStep`, the Back button
 * undoes the change.
 * @param {Changes} changes */
export function mark(changes, asStep = false) {
  const from = sorted(current);
  current = marksWith(changes);
  if (asStep && isOnSheet) history.replaceState({ from }, "", address());
  else if (asStep) history.pushState({ from }, "", address());
  else if (!pausing) writeAddress();
  isOnSheet &&= !asStep;
  changed();
}

/** Like `mark`, but goes back in the history if that leads to the same marks.
 * @param {Changes} changes */
export function returnTo(changes) {
  if (history.state?.from === sorted(marksWith(changes))) history.back();
  else mark(changes);
}

/** Goes back one step. If a link led here, there is no step to undo, so it calls `mark`.
 * @param {Changes} changes */
export function stepBack(changes) {
  if (history.state?.from !== undefined) history.back();
  else mark(changes);
}

/** Lets the Back button close a sheet. Gives a function to call once the sheet has closed.
 *
 * A sheet gets an entry in the history. If the sheet closes in another way, the entry stays, since
 * going back would race with whatever the player does next. The next sheet or step reuses the
 * entry, and the Back button passes over it.
 * @param {() => void} close */
export function closeOnBack(close) {
  sheets.push(close);
  if (!isOnSheet) enterSheet();
  return () => void sheets.splice(sheets.indexOf(close), 1);
}

function enterSheet() {
  const { from } = history.state ?? {};
  history.replaceState({ from, isUnderSheet: true }, "");
  history.pushState({ from, isSheet: true }, "");
  isOnSheet = true;
}

addEventListener("popstate", ({ state }) => {
  const hasLeftSheet = isOnSheet && state?.isUnderSheet;
  isOnSheet = Boolean(state?.isSheet);
  if (!hasLeftSheet) return;
  if (!sheets.length) return history.back();
  history.replaceState(state, "", address()); // the marks may have changed since
  if (sheets.length > 1) enterSheet();
  sheets[sheets.length - 1]();
});

function writeAddress() {
  pausing = 0;
  if (String(current) === String(fromAddress())) return;
  history.replaceState(history.state, "", address());
  pausing = setTimeout(writeAddress, ADDRESS_PAUSE);
}

/** @param {string} path */
export const goTo = (path) => location.assign(new URL(path, base.href));

/** A link that other devices can open.
 * @param {string} path
 * @param {string | null | undefined} shared */
export function linkTo(path, shared) {
  return new URL(path, (isLoopback() && shared) || base.href).href;
}

export const isLoopback = () => /^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
