// A finished game, turn by turn. The position is in the address, so it can be shared.
/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { GAMES } from "../games/index.js";
import { useAnswer } from "../shell/api.js";
import { Bar } from "../shell/bar.js";
import { Opener, Pending, Select } from "../shell/controls.js";
import { levelOf, playerName, sitDown } from "../shell/starting.js";
import { mark, marks, returnTo } from "../shell/places.js";
import { pace } from "../shell/preferences.js";
import { isCompact, screenOf } from "../shell/screen.js";
import { Icon, html, upTo, useTitle } from "../shell/ui.js";
import { botsFor } from "../shell/rivals.js";
import { levelName, say, t } from "../shell/words.js";
import { clearAir } from "../table/air.js";
import { Chronicle } from "../table/chronicle.js";
import { Board, Progress } from "../table/board.js";
import { LastMove } from "../table/last-move.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { Keepsakes } from "./keepsakes.js";
import { Review } from "./review.js";
import { condense } from "../table/story.js";

/** @typedef {Shapes["Frame"]} Frame */

/** @param {{feed: Feed, state: State}} props */
export function Study({ feed, state }) {
  const seat = GAMES[state.game].has_coach ? markedSeat("review", state) : null;
  return seat === null
    ? html`<${ReplayScreen} feed=${feed} state=${state} />`
    : html`<${Review} key=${seat} feed=${feed} state=${state} seat=${seat} />`;
}

/** @param {{feed: Feed, state: State}} props */
function ReplayScreen({ feed, state }) {
  const { answer, refusal } = useAnswer(() => feed.call("GET /replay"), []);
  useTitle(`${GAMES[state.game].title} · ${t("replay")}`);
  return html`<div class="study ${screenOf(state.game)}">
    <${Bar} edition=${state.view.edition} menu=${() => html`<${Keepsakes} state=${state} />`} />
    ${
      answer
        ? html`<${Replay} feed=${feed} state=${state} frames=${answer.frames} />`
        : html`<main class="lone panel">
            <${Pending} refusal=${refusal} />
          </main>`
    }
  </div>`;
}

/** @param {string} key @param {State} state */
function markedSeat(key, { players }) {
  const seat = upTo(players.length).find((each) => String(each) === marks().get(key));
  return seat ?? null;
}

/** @param {{feed: Feed, state: State, frames: Frame[]}} props */
function Replay({ feed, state, frames }) {
  const { players } = state;
  const game = GAMES[state.game];
  const place = Math.max(
    0,
    frames.findLastIndex((frame) => frame.line <= Number(marks().get("line"))),
  );
  const frame = frames[place];
  const eyes = markedSeat("eyes", state);
  const view = { ...frame.view, players, edition: state.view.edition };
  const seats = state.seats.map((seat) => ({ ...seat, stand_in: false, away_since: null }));
  const story = frames.slice(0, place + 1).flatMap((each) => each.story);
  const everyone = players.map((name, seat) => /** @type {[number, string]} */ ([seat, name]));
  const review = () => mark({ review: eyes ?? state.seat ?? 0, line: 0 }, true);
  const secrets = (/** @type {number} */ seat) =>
    html`<div class="seat-${seat}">
      <${game.Secrets} view=${{ ...view, ...frame.seats[seat] }} />
    </div>`;
  const viewpoints = [
    ["all", t("replay.open")],
    ...everyone.map(([seat]) => [seat, t("replay.as", { seat }, players)]),
  ];

  return html`<main class="table">
    <${LastMove} view=${view} story=${story} />
    <div class="upper">
      ${isCompact() && html`<${Progress} view=${view} />`}
      <${Board} view=${view} seats=${seats} story=${story} news=${frame.story} />
      ${!isCompact() && html`<${Chronicle} title=${t("log")} story=${story} names=${players} />`}
    </div>
    <section class="dock" aria-label=${t("replay")}>
      <div class="secrets">${(eyes === null ? upTo(players.length) : [eyes]).map(secrets)}</div>
      <${Transport} frames=${frames} place=${place} />
      <div class="buttons">
        <${Select}
          bare
          label=${t("replay.eyes")}
          value=${eyes ?? "all"}
          onPick=${(/** @type {string} */ value) => mark({ eyes: value })}
          options=${viewpoints}
        />
        ${game.has_coach && html`<button onClick=${review}>${t("review")}</button>`}
        ${
          view.phase !== "over" &&
          html`<${Opener} title=${t("replay.play_on")} look="primary">
            ${() =>
              html`<${PlayOn}
                feed=${feed}
                game=${game}
                line=${frame.line}
                first=${eyes ?? view.to_move[0] ?? 0}
                everyone=${everyone}
              />`}
          <//>`
        }
        ${
          state.view.phase === "over" &&
          html`<button onClick=${() => returnTo({ line: null, eyes: null })}>
            ${t("replay.result")}
          </button>`
        }
      </div>
    </section>
    <p class="unseen" aria-live="polite">
      ${condense(frame.story)
        .map((said) => say(said, players))
        .join(" ")}
    </p>
  </main>`;
}

/** @param {{frames: Frame[], place: number}} props */
function Transport({ frames, place }) {
  const [running, setRunning] = useState(false);
  const last = frames.length - 1;
  const { round } = frames[place].view;
  const go = (/** @type {number} */ to) => {
    clearAir();
    mark({ line: frames[Math.max(0, Math.min(last, to))].line });
  };
  const startOf = (/** @type {number} */ wanted) =>
    frames.findLastIndex((frame) => frame.view.round < wanted) + 1;
  useEffect(() => {
    if (place === last) setRunning(false);
    const timer = running ? setTimeout(() => go(place + 1), Math.max(350, 1100 * pace())) : 0;
    return () => clearTimeout(timer);
  }, [running, place]);
  /** @param {string} name @param {() => void} action */
  const button = (name, action) =>
    html`<button class="repeats" aria-label=${t(`replay.${name}`)} onClick=${action}>
      <${Icon} name=${name} />
    </button>`;
  return html`<div class="transport">
    ${button("round-back", () => go(startOf(startOf(round) === place ? round - 1 : round)))}
    ${button("back", () => go(place - 1))}
    ${button(running ? "pause" : "play", () => setRunning(!running))}
    ${button("on", () => go(place + 1))} ${button("round-on", () => go(startOf(round + 1)))}
    <input
      type="range"
      max=${last}
      value=${place}
      aria-label=${t("replay.position")}
      aria-valuetext=${t("replay.where", { round, step: place + 1, steps: last + 1 })}
      onInput=${(/** @type {any} */ event) => go(Number(event.target.value))}
    />
  </div>`;
}

/** @param {{feed: Feed, game: Shapes["GameFacts"], line: number, first: number,
 *   everyone: [number, string][]}} props */
function PlayOn({ feed, game, line, first, everyone }) {
  const [seat, setSeat] = useState(String(first));
  const [level, setLevel] = useState(levelOf(game, "normal"));
  const start = (/** @type {any} */ event) => {
    event.target.closest("dialog").close();
    const from = {
      line,
      seat: Number(seat),
      rivals: botsFor(game.name, level, everyone.length - 1),
    };
    sitDown(() => feed.call("POST /branch", { body: { ...from, name: playerName() } }));
  };
  return html`<p>${t("replay.play_on_lead")}</p>
    <div class="fields">
      <${Select} label=${t("replay.take")} value=${seat} options=${everyone} onPick=${setSeat} />
      <${Select}
        label=${t("home.level")}
        value=${level}
        options=${game.levels.map((each) => [each, levelName(each)])}
        onPick=${setLevel}
      />
    </div>
    <button class="primary" onClick=${start}>${t("room.start")}</button>`;
}
