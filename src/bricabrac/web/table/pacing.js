// Bots move at once, so the page decides how long each change is shown.
/** @import {Phrase, State} from "../types.js" */
import { GAMES } from "../games/index.js";
import { pace } from "../shell/preferences.js";
import { sum } from "../shell/ui.js";

const LONGEST_GAP = 2.9; // seconds between two turns of the player, at the usual speed
const LEAST_SQUEEZE = 0.25; // the least factor on an act's duration; below it, the act is skipped
const LEARNER = 1.8; // the factor on durations in a first game
const LAST_LOOK = 0.6; // seconds at the final table, before the results

/** States that are shown together, as one act.
 * @typedef {{states: State[], news: Phrase[], seconds: number}} Step */

/** Groups the queued states. A step holds a run of routine changes within one phase, and the first
 * change after them.
 * @param {State | null} shown @param {State[]} queue @returns {Step[]} */
export function stepsOf(shown, queue) {
  /** @type {State[][]} */
  const groups = [];
  let joins = false;
  for (const state of queue) {
    if (joins) groups[groups.length - 1].push(state);
    else groups.push([state]);
    const goesOn = state.view && state.view.phase === shown?.view?.phase;
    joins = goesOn && GAMES[state.game]?.act(state.story, [], state.view).isRoutine;
    shown = state;
  }
  return groups.map((states) => {
    const news = states.flatMap((state) => state.story);
    const { game, view } = states[states.length - 1];
    const seconds = (view && GAMES[game]?.act(news, [], view).seconds) ?? 0;
    return { states, news, seconds: seconds && seconds + (view.phase === "over" ? LAST_LOOK : 0) };
  });
}

/** The factor on the first step's duration. It shrinks to keep the gap between the player's turns
 * short. A factor of 0 shows the step at once.
 * @param {Step[]} steps @param {number} waited Seconds of this gap so far. */
export function tempoOf(steps, waited) {
  const { states } = steps[steps.length - 1];
  const { status, first_game: isLesson, settings, slow } = states[states.length - 1];
  const wanted = pace() * (isLesson ? LEARNER : 1);
  const usual = settings.clock && !slow ? Math.min(wanted, 1) : wanted;
  if (!usual || document.hidden) return 0;
  // The player can begin their turn during the last act.
  const holding = status === "playing" ? steps.slice(0, -1) : steps;
  const needed = sum(holding.map((step) => step.seconds));
  const squeeze = needed ? Math.min(1, (LONGEST_GAP - waited / usual) / needed) : 1;
  return squeeze < LEAST_SQUEEZE ? 0 : usual * squeeze;
}
