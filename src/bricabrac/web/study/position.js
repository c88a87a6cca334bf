// A position in which the player looks for the best turn, with the coach's words on the table.
/** @import {Advice, Markup, Seat, Shapes} from "../types.js" */
/** @import {PositionRoutes} from "./practice.js" */
import { GAMES } from "../games/index.js";
import { useAnswer } from "../shell/api.js";
import { Bar } from "../shell/bar.js";
import { Pending } from "../shell/controls.js";
import { isCompact, screenOf } from "../shell/screen.js";
import { Icon, classes, html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { Board, Progress } from "../table/board.js";
import { Chronicle } from "../table/chronicle.js";
import { Expected, TurnAdvice } from "../table/hint.js";
import { Details } from "../table/parts.js";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";
import { Legend } from "./legend.js";
import { Practice } from "./practice.js";

/** One or two turns, and what the coach says of them. `settled` means that no better turn is left
 * to find. `text` names the better turn, so `clue` is shown while that turn is kept back.
 * @typedef {{look: string, title: string, text: string, clue?: string, settled: boolean,
 *   expected: Shapes["Contrast"]["expected"],
 *   turns: {kind: "better" | "worse", label: string, advice: Advice}[]}} Finding */

/**
 * @typedef {object} Exercise
 * @property {string[]} players
 * @property {Pick<Seat, "bot">[]} seats
 * @property {string | false} tag
 * @property {string} prompt
 * @property {boolean} hidden Whether the answer is kept back until it is found or asked for.
 * @property {Finding} answer
 * @property {(tried: any) => Finding} findingOf Words the server's verdict on a try.
 * @property {(how: "solved" | "missed") => void} [onAnswer]
 * @property {{label: string, go: () => void}} back
 * @property {{label: string, go: () => void}} next
 * @property {() => Markup} more What follows the turns' details, once the answer is shown.
 */

/** @type {import("../types.js").Phrase[]} */
const NO_NEWS = [];

/** @param {{game: string, routes: PositionRoutes, menu: () => Markup,
 *   exerciseAt: (position: any) => Exercise}} props */
export function PositionScreen({ game, routes, menu, exerciseAt }) {
  const { answer: position, refusal } = useAnswer(routes.look, []);
  return html`<div class="decision ${screenOf(game)}">
    <${Bar} edition=${position?.view.edition} menu=${menu}>
      ${position && isCompact() && html`<${Progress} view=${position.view} />`}
    <//>
    ${
      position
        ? html`<${Position}
            position=${position}
            routes=${routes}
            exercise=${exerciseAt(position)}
          />`
        : html`<main class="lone panel">
            <${Pending} refusal=${refusal} />
          </main>`
    }
  </div>`;
}

/** @param {{position: Shapes["Position"], routes: PositionRoutes, exercise: Exercise}} props */
function Position({ position, routes, exercise }) {
  const { players, back, next } = exercise;
  const view = { ...position.view, players };
  const game = GAMES[view.game];
  const fresh = () => new Practice({ ...position, view }, routes, null);
  const [attempt, setAttempt] = useState(() => (exercise.hidden ? fresh() : null));
  const [asked, setAsked] = useState(!exercise.hidden);
  const tried = attempt?.tried;
  const whole = tried ? exercise.findingOf(tried) : attempt ? null : exercise.answer;
  const isOut = asked || Boolean(whole?.settled);
  const turns = whole?.turns.filter((each) => isOut || each.kind === "worse") ?? [];
  const { turn } = useMemo(() => {
    const marks = Object.fromEntries(turns.map((each) => [each.kind, each.advice.moves]));
    return attempt && !tried ? attempt : new Practice({ ...position, view }, routes, marks);
  }, [attempt, tried, isOut]);
  const heading = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => heading.current?.focus({ preventScroll: true }), [attempt, tried, isOut]);
  useEffect(() => void (isOut && exercise.onAnswer?.(asked ? "missed" : "solved")), [isOut]);
  useEffect(() => void (tried && !isOut && exercise.onAnswer?.("missed")), [tried]);

  const again = () => {
    setAsked(isOut);
    setAttempt(fresh());
  };
  const show = () => {
    setAsked(true);
    if (!whole?.clue) setAttempt(null); // the answer has a reason, even if a try has none
  };
  const waiting = t(attempt?.isOffline ? "review.offline" : "review.judging");
  const task = turn.sent ? waiting : say(game.task(view));
  const text = whole ? (isOut ? whole.text : whole.clue) : task;
  const more = () =>
    html`${isCompact() && text && html`<p>${text}</p>`}
      ${turns.map(
        ({ label, advice }) =>
          html`<${TurnAdvice}
            game=${view.game}
            names=${players}
            advice=${advice}
            label=${label}
          />`,
      )}
      <p class="aside about-counts">${t("review.counts")}</p>
      <${Expected} game=${view.game} names=${players} expected=${whole?.expected} />
      ${isOut && exercise.more()}`;

  return html`<main class="table">
    <div class=${classes("finding", whole?.look)}>
      <h2 ref=${heading} tabindex="-1">
        ${exercise.tag && html`<span class="tag">${exercise.tag}</span> `}
        <b>${whole?.title ?? exercise.prompt}</b>${" "} ${text}
      </h2>
      ${
        whole &&
        isCompact() &&
        html`<${Icon} name="on" /><${Details} title=${t("review.more")}>${more}<//>`
      }
    </div>
    <${Board}
      view=${view}
      seats=${exercise.seats}
      story=${position.story}
      turn=${turn}
      news=${NO_NEWS}
    />
    <section
      class=${classes("dock", whole && "marked")}
      aria-label=${exercise.prompt}
      data-active=${!whole && turn.active}
      data-phase=${view.phase}
      aria-busy=${turn.active && !turn.settled}
    >
      <${Legend} game=${view.game} names=${players} turns=${turns} />
      <div class="tools">
        <button aria-label=${back.label} onClick=${back.go}><${Icon} name="back" /></button>
        ${
          whole &&
          html`<button key="again" class=${whole.settled || "primary"} onClick=${again}>
            ${t("review.again")}
          </button>`
        }
        ${
          whole && isOut
            ? html`<button key="next" class=${whole.settled && "primary"} onClick=${next.go}>
                ${next.label}
              </button>`
            : html`<button key="show" aria-label=${t("review.show")} onClick=${show}>
                ${whole || !isCompact() ? t("review.show") : html`<${Icon} name="bulb" />`}
              </button>`
        }
      </div>
      <${game.Choices} view=${view} turn=${turn} />
    </section>
    ${
      !isCompact() &&
      (whole
        ? html`<section class="panel more">${more()}</section>`
        : html`<${Chronicle} title=${t("log")} story=${position.story} names=${players} />`)
    }
  </main>`;
}
