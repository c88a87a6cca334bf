/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { Bar } from "../shell/bar.js";
import { html, useTitle } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useEffect, useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { callPlayer } from "../shell/alerts.js";
import { Chronicle } from "./chronicle.js";
import { Absences, Clock } from "./presence.js";
import { SeatMenu } from "./seat-menu.js";
import { Board } from "./board.js";
import { Guide } from "./guide.js";
import { Hint } from "./hint.js";
import { Results } from "./results.js";
import { condense } from "./story.js";

/** @param {Feed} feed */
const stateOf = (feed) => /** @type {State} */ (feed.shown);

/** With several seats on one device, secrets show only between a tap and that seat's next move.
 * @param {Feed[]} feeds @param {boolean} shared */
function useCurtain(feeds, shared) {
  const [lifted, setLifted] = useState(
    /** @type {{feed: Feed, turn: number | null} | null} */ (null),
  );
  const due = feeds.find((feed) => feed.turn.active);
  const peeking = lifted && stateOf(lifted.feed).turn === lifted.turn ? lifted.feed : undefined;
  return {
    due,
    open: shared ? peeking : feeds[0],
    lift: (/** @type {Feed | null} */ feed) =>
      setLifted(feed && { feed, turn: stateOf(feed).turn }),
  };
}

/** @param {{feeds: Feed[], shared: boolean}} props */
export function Playing({ feeds, shared }) {
  const { due, open, lift } = useCurtain(feeds, shared);
  const feed = open ?? feeds[0];
  const state = stateOf(feed);
  const { view, seat, players } = state;
  const game = GAMES[state.game];
  const over = state.status === "over";
  const turn = open && seat !== null && !over ? open.turn : undefined;
  const prompt = useRef(/** @type {HTMLElement | null} */ (null));

  useTitle(due ? `${t("your_turn")} · ${game.title}` : game.title);
  useEffect(() => due && callPlayer(t("your_turn"), game.title), [due]);
  // When the control in focus has gone, the keyboard starts again from the prompt.
  useLayoutEffect(() => {
    if (document.activeElement === document.body) prompt.current?.focus({ preventScroll: true });
  });

  const task = () => {
    const ending = over && feed.story.findLast((said) => said.say === "story.over");
    if (ending) return say(ending, players);
    if (turn?.active) return t(`${state.game}.task.${view.phase}`, game.taskFacts?.(view));
    if (due && !open) return t("curtain.pass", { seat: stateOf(due).seat }, players);
    return t(
      `${state.game}.wait.${view.phase}`,
      { seats: view.to_move, n: view.to_move.length },
      players,
    );
  };
  const lifter = (/** @type {Feed} */ each) =>
    html`<button class=${each === due ? "primary" : ""} onClick=${() => lift(each)}>
      ${t("curtain.lift", { seat: stateOf(each).seat }, players)}
    </button>`;
  const choices = () => {
    if (over) return html`<${Results} feeds=${feeds} state=${state} />`;
    if (turn) return html`<${game.Choices} view=${view} turn=${turn} />`;
    return !open && html`<div class="curtain buttons">${feeds.map(lifter)}</div>`;
  };
  const menu = (/** @type {() => void} */ close) =>
    html`<${SeatMenu} feed=${open} state=${state} close=${close} />`;
  const hints = turn?.active && state.settings.hints && game.has_coach;

  return html`<div class="screen ${state.game}">
    <${Bar} edition=${view.edition} menu=${menu} />
    <main class="table">
      <div class="upper">
        <${Board} view=${view} seats=${state.seats} turn=${turn} news=${feeds[0].news} />
        <${Chronicle} title=${t("log")} story=${feed.story} names=${players} feed=${feed} />
      </div>
      <section
        class="dock"
        data-active=${Boolean(turn?.active)}
        data-phase=${view.phase}
        aria-busy=${Boolean(turn?.active && !turn.settled)}
        aria-labelledby="prompt"
      >
        ${state.settings.guided && html`<${Guide} state=${state} story=${feed.story} />`}
        <${Absences} feeds=${feeds} state=${state} />
        <div class="prompt">
          <h2 id="prompt" ref=${prompt} tabindex="-1">
            ${turn?.active && html`<span class="tag urgent">${t("your_turn")}</span> `}${task()}
          </h2>
          ${state.deadline && html`<${Clock} deadline=${state.deadline - feed.skew} />`}
          ${hints && html`<${Hint} feed=${feed} state=${state} />`}
          ${
            turn &&
            shared &&
            html`<button onClick=${() => lift(null)}>${t("curtain.drop")}</button>`
          }
        </div>
        ${choices()}
      </section>
      <p class="unseen" aria-live="polite">
        ${condense(feed.news)
          .map((said) => say(said, players))
          .join(" ")}
      </p>
      <p class="unseen" aria-live="polite">${due && `${t("your_turn")}. ${task()}`}</p>
    </main>
  </div>`;
}
