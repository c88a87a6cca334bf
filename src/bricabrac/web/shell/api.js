/** @import {Phrase, Shapes} from "../types.js" */
import { useEffect, useState } from "../vendor/hooks.js";

const PATIENCE = 15_000;

/** The server said no, or with status 0 did not answer. */
export class Refusal extends Error {
  /** @param {number} status @param {Phrase} phrase */
  constructor(status, phrase) {
    super(phrase.say);
    this.status = status;
    this.phrase = phrase;
  }
}

/** @param {string} method @param {string} path
 * @param {{body?: unknown, token?: string | null, patient?: boolean}} options
 * @returns {Promise<any>} */
export async function call(method, path, { body, token, patient } = {}) {
  let response, answer;
  try {
    response = await fetch(`api/${path}`, {
      method,
      headers: {
        "content-type": "application/json",
        ...(token && { authorization: `Bearer ${token}` }),
      },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal: patient ? null : AbortSignal.timeout(PATIENCE),
    });
    answer = await response.json();
  } catch {
    throw new Refusal(0, { say: "error.offline" });
  }
  if (response.ok) return answer;
  throw new Refusal(
    response.status,
    answer.phrase ?? { say: "error.invalid", cause: answer.detail },
  );
}

/** An answer, once it has come. @param {() => Promise<any>} ask @param {unknown[]} inputs
 * @returns {{answer?: any, refusal?: Refusal}} */
export function useAnswer(ask, inputs) {
  const [result, setResult] = useState({});
  useEffect(() => {
    let wanted = true;
    setResult({});
    ask().then(
      (answer) => wanted && setResult({ answer }),
      (refusal) => wanted && setResult({ refusal }),
    );
    return () => void (wanted = false);
  }, inputs);
  return result;
}

/** @returns {Shapes["About"] | undefined} */
export const useAbout = () => useAnswer(() => call("GET", "about"), []).answer;
