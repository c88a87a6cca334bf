// Guards against taps that hit the wrong control. A control ignores taps for a moment if it appears
// or moves under a finger, takes the place of another control, or has just been pressed.

const SETTLING = 500; // milliseconds, longer than a double tap
const AIMING = 1000; // how long a finger may still be on its way to a control that has gone
const NUDGE = 12; // pixels; a smaller shift does not count as a move
const CONTROLS = "button, a[href], summary, label";
const REPEATABLE = ".choice, .repeats, .field";

/** Where each control stood when the page last changed. @type {Map<Element, DOMRect>} */
let standing = new Map();
/** Where fingers are or may be going. @type {{box: DOMRect, until: number}[]} */
let targets = [];
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

export function guardTaps() {
  // The tap that led here was on another page, and may have been anywhere.
  const everywhere = new DOMRect(0, 0, innerWidth, innerHeight);
  targets = [{ box: everywhere, until: performance.now() + SETTLING }];
  addEventListener(
    "pageshow",
    (event) => event.persisted && standing.forEach((_, each) => hold(each)),
  );
  new MutationObserver(survey).observe(/** @type {Node} */ (document.getElementById("app")), {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["open", "class"],
  });
  for (const shift of ["scroll", "resize"])
    addEventListener(shift, () => (standing = measure()), true);
  addEventListener("click", noteTap, true);
  addEventListener("keydown", (event) => event.repeat && isPress(event) && event.preventDefault());
}

/** @param {MouseEvent} event */
function noteTap({ target, clientX, clientY, detail }) {
  if (!detail) return; // a key, or a screen reader
  const box = new DOMRect(clientX - NUDGE, clientY - NUDGE, 2 * NUDGE, 2 * NUDGE);
  targets.push({ box, until: performance.now() + SETTLING });
  const control = /** @type {Element} */ (target).closest(CONTROLS);
  if (control && !control.matches(REPEATABLE)) hold(control);
}

/** @param {KeyboardEvent} event */
const isPress = ({ key, target }) =>
  key === "Enter" && !(/** @type {Element} */ (target).matches(".repeats"));

function measure() {
  const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
  const controls = [...within.querySelectorAll(CONTROLS)];
  return new Map(controls.map((control) => [control, control.getBoundingClientRect()]));
}

function survey() {
  const [before, now] = [standing, performance.now()];
  standing = measure();
  targets = targets.filter((target) => target.until > now);
  for (const [control, box] of before)
    if (!isSamePlace(box, standing.get(control))) targets.push({ box, until: now + AIMING });
  for (const [control, box] of standing) {
    if (isSamePlace(box, before.get(control))) continue;
    const own = before.get(control);
    if (targets.some((target) => target.box !== own && overlap(target.box, box))) hold(control);
  }
}

/** @param {DOMRect} a @param {DOMRect | undefined} b */
const isSamePlace = (a, b) =>
  b && [a.left - b.left, a.right - b.right, a.top - b.top].every((d) => Math.abs(d) < NUDGE);

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** Makes a control ignore taps for a moment, through the style sheet. @param {Element} control */
function hold(control) {
  control.toggleAttribute("data-settling", true);
  clearTimeout(timers.get(control));
  timers.set(
    control,
    setTimeout(() => control.removeAttribute("data-settling"), SETTLING),
  );
}

/** Whether a tap now may be the second half of a double tap that began at `since`.
 * @param {number} since */
export const isSettling = (since) => performance.now() < since + SETTLING;
