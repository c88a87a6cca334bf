// State lives in plain objects. Whoever changes one calls `changed`, and the page is drawn again.
/** @import {Markup, Pile} from "../types.js" */
import { useEffect, useLayoutEffect, useReducer } from "../vendor/hooks.js";
import htm from "../vendor/htm.js";
import { h } from "../vendor/preact.js";

export const html = htm.bind(h);

/** The address of one of the page's files, in the version that is running. @param {string} path */
export const addressOf = (path) => new URL(`../${path}`, import.meta.url).href;

/** @type {Set<() => void>} */
const listeners = new Set();

export function changed() {
  for (const listener of listeners) listener();
}

function useRedraw() {
  const [, redraw] = useReducer((/** @type {number} */ count) => count + 1, 0);
  return () => redraw(undefined);
}

export function useChanges() {
  const redraw = useRedraw();
  useLayoutEffect(() => void listeners.add(redraw), []);
}

export function useEverySecond() {
  const redraw = useRedraw();
  useEffect(() => {
    const timer = setInterval(redraw, 1000);
    return () => clearInterval(timer);
  }, []);
}

let waiting = 0;

/** @param {number} count How many tables wait for the player. */
export function countInTitle(count) {
  waiting = count;
  navigator.setAppBadge?.(count).catch(() => {});
}

/** @param {string} title */
export function useTitle(title) {
  const whole = waiting ? `(${waiting}) ${title}` : title;
  // A hidden tab runs no plain effect until it is drawn again.
  useLayoutEffect(() => void (document.title = whole), [whole]);
}

/** @param {...(string | false | null | undefined)} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, i) => i);

/** Each piece of a pile, with its place among its kind. @param {Pile} pile */
export const spread = (pile) =>
  Object.entries(pile).flatMap(([kind, count]) => upTo(count).map((copy) => ({ kind, copy })));

/** @param {Pile[]} piles @returns {Pile} */
export function merge(piles) {
  /** @type {Pile} */
  const all = {};
  for (const [kind, n] of piles.flatMap(Object.entries)) all[kind] = (all[kind] ?? 0) + n;
  return all;
}

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {number} seconds @returns {Promise<void>} */
export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, 1000 * seconds));

/** Each drawing's address, by "game/name". Filled by art.js. @type {Map<string, string>} */
export const DRAWINGS = new Map();
/** Each icon's shapes, by name. They take the text's colour. @type {Map<string, string>} */
export const ICONS = new Map();

/** @param {{of: string}} props @returns {Markup} */
export const Art = ({ of }) =>
  html`<img class="art" alt="" draggable=${false} src=${DRAWINGS.get(of)} />`;

/** @param {{name: string}} props @returns {Markup} */
export function Icon({ name }) {
  const shapes = { __html: ICONS.get(name) };
  return html`<svg
    class="icon"
    viewBox="0 0 24 24"
    aria-hidden="true"
    dangerouslySetInnerHTML=${shapes}
  />`;
}
