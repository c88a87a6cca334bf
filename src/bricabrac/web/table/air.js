// Performs an act: pieces travel above the page, numbers count, and sounds are played.
// The board already shows the position after the act, so a piece that arrives is hidden until then.
/** @import {Cue, Stop} from "../types.js" */
import { hush, play } from "../shell/sound.js";
import { Art, html } from "../shell/ui.js";
import { render } from "../vendor/preact.js";

/** A spot is an element's `data-spot`, such as "safe-1", or a kind of piece in it: "safe-1 ring".
 * @typedef {Map<string, {element: Element, box: DOMRect}>} Spots */

export const FLIGHT = 0.4; // seconds
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Set<Animation>} */
const running = new Set();

/** @param {string} art */
export const flying = (art) => html`<span class="flying"><${Art} of=${art} /></span>`;

/** @param {Cue["markup"]} markup @param {string} from @param {string} to @param {number} at
 * @returns {Cue} */
export const flight = (markup, from, to, at) => ({
  at,
  seconds: FLIGHT,
  markup,
  path: [
    { spot: from, scale: 0.8 },
    { scale: 1.15, offset: 0.5 },
    { spot: to, scale: 0.75 },
  ],
  lands: [to],
});

/** @returns {Spots} */
export function findSpots() {
  const spots = new Map();
  for (const place of document.querySelectorAll("[data-spot]"))
    for (const element of [place, ...place.querySelectorAll("[data-kind]")]) {
      const kind = element === place ? "" : ` ${element.getAttribute("data-kind")}`;
      const box = element.getBoundingClientRect();
      spots.set(place.getAttribute("data-spot") + kind, { element, box });
    }
  return spots;
}

/** @param {Cue[]} cues @param {number} tempo The factor on every duration.
 * @param {Spots} before The spots before the board changed. */
export function perform(cues, tempo, before) {
  if (document.hidden) return;
  const sounds = cues.filter((cue) => cue.sound);
  for (const { sound = [], at } of tempo ? sounds : sounds.slice(-1)) play(sound, at * tempo);
  if (!tempo || stillness.matches) return;
  const now = findSpots();
  const known = new Map([...before, ...now]);
  for (const cue of cues) {
    const [delay, duration] = [cue.at, cue.seconds ?? 0].map((seconds) => 1000 * seconds * tempo);
    if (cue.path) travel(cue, known, { delay, duration }, tempo);
    for (const spot of cue.lands?.filter((each) => each.includes(" ")) ?? []) {
      const isNew = !before.has(spot);
      const timing = { delay: delay + 0.9 * duration, duration: 200 * tempo, easing: "ease-out" };
      const frames = { scale: isNew ? [0, 1.2, 1] : [1, 1.25, 1] };
      animate(now.get(spot)?.element, frames, { ...timing, fill: "backwards" });
    }
    if (cue.counts) {
      const counter = now.get(cue.counts.spot)?.element.querySelector(".counter");
      const frames = { "--n": [-cue.counts.by, 0] };
      animate(counter, frames, { delay, duration, fill: "backwards", composite: "add" });
    }
  }
}

/** Ends all that is moving or sounding. */
export function clearAir() {
  hush();
  for (const animation of running) animation.finish();
}

/** @param {Element | null | undefined} element
 * @param {Keyframe[] | PropertyIndexedKeyframes} frames
 * @param {KeyframeAnimationOptions} timing */
function animate(element, frames, timing) {
  const animation = element?.animate(frames, timing);
  if (animation) running.add(animation);
  return animation?.finished.then(() => running.delete(animation));
}

/** @param {Cue} cue @param {Spots} spots @param {{delay: number, duration: number}} timing
 * @param {number} tempo */
function travel({ markup, path = [] }, spots, timing, tempo) {
  const boxOf = (/** @type {string} */ spot) =>
    (spots.get(spot) ?? spots.get(spot.split(" ")[0]))?.box;
  if (path.some(({ spot }) => spot && !boxOf(spot))) return;
  /** @param {Stop} stop @returns {Keyframe} */
  const frame = ({ spot, ...rest }) => {
    const box = spot && boxOf(spot);
    const middle = box && { translate: `${box.x + box.width / 2}px ${box.y + box.height / 2}px` };
    return { opacity: 1, scale: 1, easing: "ease-in-out", ...middle, ...rest };
  };
  const piece = document.createElement("div");
  piece.style.cssText = `--tempo: ${tempo}; --delay: ${timing.delay}ms`;
  render(markup, piece);
  document.getElementById("air")?.append(piece);
  animate(piece, path.map(frame), timing)?.then(() => piece.remove());
}
