// Two games of one deal, side by side.
/** @import {Shapes} from "../types.js" */
import { call, useAnswer } from "../shell/api.js";
import { html, upTo } from "../shell/ui.js";
import { say, signed, t } from "../shell/words.js";
import { condense } from "../table/story.js";

/** @typedef {Shapes["Frame"]} Frame */

/** @param {{results: Shapes["DealResult"][], seat: number}} props */
export function Comparison({ results, seat }) {
  const replays = () =>
    Promise.all(results.map(({ table }) => call("GET /tables/{table}/replay", { at: table })));
  const { answer, refusal } = useAnswer(replays, []);
  if (!answer) return html`<p role="status">${refusal ? say(refusal.phrase) : t("connecting")}</p>`;
  /** @type {Frame[][]} */
  const games = answer.map((/** @type {Shapes["Replay"]} */ replay) => replay.frames);
  const rounds = Math.max(...games.map((frames) => frames[frames.length - 1].view.round));
  const fork = games[0].findIndex((frame, i) => differs(frame, games[1][i]));
  const forkRound = games[0][Math.max(0, fork - 1)].view.round;

  /** @param {Frame[]} frames @param {number} round */
  const after = (frames, round) => {
    const last = frames[frames.length - 1];
    if (round > last.view.round) return "–";
    const { scores } = (frames.find((frame) => frame.view.round > round) ?? last).view;
    const best = Math.max(...scores.filter((_, other) => other !== seat));
    return `${scores[seat]} (${signed(scores[seat] - best)})`;
  };
  /** @param {Shapes["DealResult"]} result @param {number} side */
  const way = ({ name, table }, side) => {
    const names = table.seats.map((each) => each.name ?? "");
    const told = condense(games[side][fork]?.story ?? []);
    const line = games[side][Math.max(0, fork)]?.line ?? 0;
    return html`<li>
      <span class="lines">
        <b><bdi>${name}</bdi></b>
        <small
          >${told
            .slice(0, 2)
            .map((said) => say(said, names))
            .join(" ")}</small
        >
      </span>
      <a class="button" href="t/${table.table}#line=${line}&eyes=${seat}">${t("replay")}</a>
    </li>`;
  };
  return html`<p>${fork < 0 ? t("compare.same") : t("compare.fork", { n: forkRound })}</p>
    <ul class="list">
      ${results.map(way)}
    </ul>
    <table class="side-by-side">
      <caption>
        ${t("compare.rounds")}
      </caption>
      <thead>
        <tr>
          <th>${t("review.round")}</th>
          ${results.map(({ name }) => html`<th><bdi>${name}</bdi></th>`)}
        </tr>
      </thead>
      <tbody>
        ${upTo(rounds).map(
          (i) =>
            html`<tr>
              <th scope="row">${i + 1}</th>
              ${games.map((frames) => html`<td>${after(frames, i + 1)}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>`;
}

/** In what everyone could see. @param {Frame} one @param {Frame | undefined} other */
const differs = (one, other) => JSON.stringify(one.view) !== JSON.stringify(other?.view);
