// A server's first start, in which it compiles the games.
/** @import {Shapes} from "../types.js" */
import { call } from "./api.js";
import { changed, html, sleep } from "./ui.js";
import { percent, t } from "./words.js";

/** @type {Shapes["Health"]?} */
let health = null;
let isWatching = false;

async function watch() {
  while ((health = await call("GET /health").catch(() => null)) && !health.search) {
    changed();
    await sleep(1);
  }
  changed();
}

/** How far the compiling has got, from 0 to 1, or null if the server is not compiling. */
export function compiled() {
  if (!isWatching) watch();
  isWatching = true;
  return health?.compiled ?? null;
}

/** Whether a new table would have to wait for the compiler. */
export const isCompilingGames = () => health?.status === "compiling";

export function Compiling() {
  const share = compiled();
  if (share === null) return html`<p role="status" class="unseen" />`;
  const told = t(isCompilingGames() ? "compiling.games" : "compiling.bots");
  return html`<p role="status" class="callout compiling">
    ${told}<progress value=${share} aria-label=${percent(share)} />
  </p>`;
}
