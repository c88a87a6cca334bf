/** @import {Answer, Options, Route, Sent} from "../routes.js" */
/** @import {Phrase} from "../types.js" */
import { useEffect, useRef, useState } from "../vendor/hooks.js";
import { addressOf, sleep } from "./ui.js";

const PATIENCE = 15_000;
const LONGEST_PAUSE = 3;
export const REFRESH = 10_000;
const PAUSES_BEFORE_REPEATS = [0.5, 1.5];
const KEY_LIFE = 600_000;
// These routes only read, or name their turn. They are frequent, so they skip the idempotency key.
const NEEDS_NO_KEY = /^GET |\/(moves|plan|hint|preview|overview|check)$/;

/** The idempotency keys of requests that got no clear answer, by the whole request as JSON.
 * @type {Map<string, {key: string, until: number}>} */
const unanswered = new Map();

export const randomKey = () => crypto.getRandomValues(new Uint32Array(6)).join("-");

/** The server refused a request. Status 0 means that it did not answer. */
export class Refusal extends Error {
  /** @param {number} status @param {Phrase} phrase */
  constructor(status, phrase) {
    super(phrase.say);
    this.status = status;
    this.phrase = phrase;
  }

  /** Whether asking again later may succeed. */
  get isPassing() {
    return !this.status || this.status === 429 || this.status > 500;
  }
}

/** @template {Route} R @param {R} route
 * @param {Options<Sent<R> & {token?: string | null, patient?: boolean}>} given
 * @returns {Promise<Answer<R>>} */
export const call = (route, ...given) => send(route, given[0]);

/** @typedef {{at?: object, query?: object, body?: unknown, token?: string | null,
 *   patient?: boolean}} Given */

/** `call` without its types, for a route whose name is built at run time.
 *
 * A change whose answer is lost is sent again with the same idempotency key, so the server makes it
 * only once. The key is then kept for a while, in case the player tries again.
 * @param {string} route @param {Given} given @returns {Promise<any>} */
export async function send(route, given = {}) {
  if (NEEDS_NO_KEY.test(route)) return sendOnce(route, given);
  const said = JSON.stringify([route, given]);
  const last = unanswered.get(said);
  const key = last && last.until > Date.now() ? last.key : randomKey();
  unanswered.delete(said);
  for (let repeats = 0; ; repeats++) {
    try {
      return await sendOnce(route, given, key);
    } catch (error) {
      if (!(error instanceof Refusal && error.isPassing)) throw error;
      if (error.status || repeats === PAUSES_BEFORE_REPEATS.length) {
        unanswered.set(said, { key, until: Date.now() + KEY_LIFE });
        throw error;
      }
      await sleep(PAUSES_BEFORE_REPEATS[repeats]);
    }
  }
}

/** @param {string} route @param {Given} given @param {string} [key] */
async function sendOnce(route, { at, query, body, token, patient }, key) {
  const [method, template] = route.split(" ");
  const path = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(Object(at)[name]));
  let response, answer;
  try {
    response = await fetch(`api${path}${query ? `?${new URLSearchParams(Object(query))}` : ""}`, {
      method,
      headers: {
        "content-type": "application/json",
        "x-bricabrac": "1", // without this header, the cookie can change nothing
        ...(token && { authorization: `Bearer ${token}` }),
        ...(key && { "idempotency-key": key }),
      },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: patient ? null : AbortSignal.timeout(PATIENCE),
    });
    answer = response.status === 204 ? true : await response.json();
  } catch {
    throw new Refusal(0, { say: "error.offline" });
  }
  if (response.ok) return answer;
  throw new Refusal(
    response.status,
    answer.phrase ?? { say: "error.invalid", cause: answer.detail },
  );
}

/** Asks until the server answers or refuses for good, or until `wanted` gives false.
 * @template T @param {() => Promise<T>} ask
 * @param {{wanted?: () => boolean, onRefusal?: (refusal: Refusal) => void}} options */
export async function persist(ask, { wanted = () => true, onRefusal } = {}) {
  for (let pause = 0.5; wanted(); pause = Math.min(2 * pause, LONGEST_PAUSE)) {
    try {
      return await ask();
    } catch (error) {
      if (!(error instanceof Refusal && error.isPassing)) throw error;
      onRefusal?.(error);
      await sleep(pause);
    }
  }
}

/** Fetches one of the page's own files, and retries until the server answers.
 * @param {string} path */
export async function fetchFile(path) {
  const read = async () => {
    const response = await fetch(addressOf(path)).catch(() => null);
    const text = response?.ok ? await response.text().catch(() => null) : null;
    if (text === null)
      throw new Refusal(response?.status === 404 ? 404 : 0, { say: "error.offline" });
    return text;
  };
  return /** @type {string} */ (await persist(read));
}

/** Asks whenever `inputs` change. Gives the answer, or until then the last refusal.
 * @template T @param {() => Promise<T>} ask @param {unknown[]} inputs
 * @returns {{answer?: T, refusal?: Refusal}} */
export function useAnswer(ask, inputs) {
  const [result, setResult] = useState({});
  useEffect(() => {
    let wanted = true;
    const onRefusal = (/** @type {Refusal} */ refusal) => wanted && setResult({ refusal });
    setResult({});
    persist(ask, { wanted: () => wanted, onRefusal }).then(
      (answer) => wanted && setResult({ answer }),
      onRefusal,
    );
    return () => void (wanted = false);
  }, inputs);
  return result;
}

/** Like `useAnswer`, but it asks again at intervals and whenever `renew` is called.
 * @template T @param {() => Promise<T>} ask @param {unknown[]} inputs
 * @returns {{answer?: T, refusal?: Refusal, renew: () => Promise<void>}} */
export function useLatest(ask, inputs) {
  const [result, setResult] = useState({});
  const asked = useRef(0);
  const renew = async () => {
    const own = ++asked.current;
    const wanted = () => own === asked.current;
    const onRefusal = (/** @type {Refusal} */ refusal) =>
      wanted() && setResult((old) => ({ ...(refusal.isPassing && old), refusal }));
    await persist(ask, { wanted, onRefusal }).then(
      (answer) => wanted() && setResult({ answer }),
      onRefusal,
    );
  };
  useEffect(() => {
    const inSight = () => document.hidden || renew();
    const timer = setInterval(inSight, REFRESH);
    document.addEventListener("visibilitychange", inSight);
    renew();
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", inSight);
    };
  }, inputs);
  return { ...result, renew };
}

export const useAbout = () => useAnswer(() => call("GET /about"), []).answer;
