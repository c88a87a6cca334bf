// This browser's player and their games. The server knows the player by a cookie.
/** @import {Shapes} from "../types.js" */
import { REFRESH, Refusal, call, persist, randomKey } from "./api.js";
import { changeTokens, knownTables, recall, remember } from "./memory.js";
import { mark, marks, tableId } from "./places.js";
import { prefer, preferences } from "./preferences.js";
import { handInAnswers } from "./puzzle-answers.js";
import { setTime } from "./time.js";
import { notify } from "./toast.js";
import { changed, countInTitle } from "./ui.js";

const NONCE = "bricabrac.nonce";
const NONCE_LIFE = 30_000;
const NO_COOKIES = "bricabrac.no_cookies";
const MOST_KEPT = 500;
const DAY = 86_400_000;
const ATTENTION = 600_000; // a page untouched for this long is not being looked at
const HIDDEN_REFRESH = 60_000;

/** The server's latest overview of the player. @type {Partial<Shapes["Overview"]>} */
export const mine = {};
/** The tokens at this page's table that work only with the cookie. They are not stored.
 * @type {Set<string>} */
export const held = new Set();

let touched = Date.now();
let refreshed = 0;
let asked = 0;
for (const gesture of ["pointerdown", "pointermove", "keydown", "focus"])
  addEventListener(gesture, () => (touched = Date.now()), { passive: true });

/** What the server cannot know from the cookie: the seat keys and watched tables in storage. */
export function kept() {
  const known = knownTables().filter(({ id }) => /^[a-z2-7]{24}$/.test(id));
  const tokens = new Set(known.flatMap((place) => place.tokens));
  const watched = known.filter((place) => place.game && place.watched);
  return {
    tokens: [...tokens].filter((token) => token && token.length <= 200).slice(0, MOST_KEPT),
    tables: watched.slice(0, MOST_KEPT).map(({ id }) => id),
  };
}

export async function refresh() {
  const own = ++asked;
  const looking = !document.hidden && Date.now() < touched + ATTENTION;
  const at = tableId()?.match(/^\w{1,100}$/)?.[0];
  /** @type {Shapes["Overview"]} */
  const answer = await call("POST /overview", { body: { ...kept(), at, looking } });
  refreshed = Date.now();
  setTime(answer.now);
  if (own < asked && mine.going) return answer;
  const name = answer.me?.name;
  if (name && name !== mine.me?.name) prefer({ name }); // perhaps renamed on another device
  Object.assign(mine, answer);
  for (const token of answer.held) held.add(token);
  countInTitle(waitingElsewhere().length);
  if (answer.me) handInAnswers();
  changed();
  return answer;
}

/** The tables that wait for this player, the most urgent first. */
export const waitingElsewhere = () =>
  (mine.going ?? []).filter((each) => (each.waits || each.invited) && each.table !== tableId());

/** Gets a cookie, and gives null if the browser does not keep it. Tabs that enter at the same time
 * share a nonce, and so become one player.
 * @param {{key?: string, bring?: boolean, name?: string}} [body] */
export async function enter(body) {
  const last = recall(NONCE); // an old nonce would bring a removed device's key back
  const nonce = last?.until > Date.now() ? last.nonce : randomKey();
  if (nonce !== last?.nonce) remember(NONCE, { nonce, until: Date.now() + NONCE_LIFE });
  const name = preferences.name.trim() || undefined;
  const welcome = await call("POST /me", { body: { nonce, name, ...body } });
  const { me } = await refresh();
  remember(NO_COOKIES, me ? 0 : Date.now());
  return me && welcome;
}

/** Call this before taking a seat. If cookies are blocked, the seat is kept by its token. */
export async function becomePlayer() {
  const isBlocked = !navigator.cookieEnabled || recall(NO_COOKIES) > Date.now() - DAY;
  if (!mine.me && !isBlocked) await enter();
}

/** @param {string} name */
export async function rename(name) {
  if (!name.trim()) throw new Refusal(422, { say: "error.empty_name" });
  await prefer({ name });
  if (mine.me && name.trim() !== mine.me.name)
    mine.me = await call("PATCH /me", { body: { name } });
  return true;
}

/** Seats from the browser's storage become the player's, and their tokens are forgotten.
 * @param {string[]} keys */
export async function adopt(keys) {
  await becomePlayer();
  if (!mine.me) return;
  const renamed = await call("POST /me/seats", { body: { tokens: keys } });
  await refresh();
  for (const { id, tokens } of knownTables())
    if (tokens.some((token) => token in renamed))
      changeTokens(id, (all) => all.filter((token) => !(token in renamed)));
}

/** Whether the seats at this page's table are known. */
export let hasArrived = false;

export async function arrive() {
  const first = await persist(refresh).catch(console.error);
  const key = marks().get("invite");
  if (key && mine.shut_out) await enter({ key }).catch((refusal) => notify(refusal.phrase));
  if (key && !mine.shut_out) mark({ invite: null });
  // A seat that came by a link may be somebody's lost game, so the table asks first.
  const own = kept().tokens.filter((token) => !first?.offered.includes(token));
  if (first?.can_adopt && own.length) await adopt(own).catch(() => {}); // the keys still work
  hasArrived = true;
  changed();
  const again = () => {
    if (!document.hidden || Date.now() > refreshed + HIDDEN_REFRESH) refresh().catch(() => {});
  };
  setInterval(again, REFRESH);
  addEventListener("pageshow", (event) => event.persisted && again());
  document.addEventListener("visibilitychange", again);
}
