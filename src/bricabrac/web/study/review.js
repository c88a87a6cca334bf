/** @import {Phrase, Shapes, State} from "../types.js" */
/** @import {Feed} from "../table/feed.js" */
import { GAMES } from "../games/index.js";
import { Select } from "../shell/controls.js";
import { mark } from "../shell/places.js";
import { classes, html, sleep } from "../shell/ui.js";
import { percent, say, signed, t } from "../shell/words.js";
import { TurnAdvice, sayTurn } from "../table/hint.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { Chart } from "./chart.js";

/** @typedef {Shapes["Verdict"]} Verdict */

const SHOWN = 5;

/** @param {Feed} feed
 * @param {number} seat
 * @returns {{progress: number, review?: Shapes["Review"], refusal?: Phrase}} */
function useReview(feed, seat) {
  const [status, setStatus] = useState({ progress: 0 });
  useEffect(() => {
    let wanted = true;
    (async () => {
      while (wanted) {
        const answer = await feed
          .call("POST", `/reviews/${seat}`)
          .catch((error) => ({ progress: 0, refusal: error.phrase }));
        setStatus(answer);
        if (answer.review) return;
        await sleep(answer.refusal ? 3 : 0.4);
      }
    })();
    return () => void (wanted = false);
  }, []);
  return status;
}

/** @param {{feed: Feed, state: State, seat: number, line: number}} props */
export function Review({ feed, state, seat, line }) {
  const { progress, review, refusal } = useReview(feed, seat);
  const choose = (/** @type {string} */ other) => mark({ review: other, eyes: other });
  return html`<section class="panel review" aria-label=${t("review")}>
    <div class="sheet-head">
      <h2>${t("review")}</h2>
      <${Select}
        bare
        label=${t("review.of")}
        value=${seat}
        options=${[...state.players.entries()]}
        onPick=${choose}
      />
    </div>
    ${
      review
        ? html`<${Findings} review=${review} state=${state} seat=${seat} line=${line} />`
        : html`<p role="status">${refusal ? say(refusal) : t("review.working")}</p>
            <progress value=${progress} aria-label=${t("review.working")} />`
    }
  </section>`;
}

/** @param {{review: Shapes["Review"], state: State, seat: number, line: number}} props */
function Findings({ review, state, seat, line }) {
  const { decisions } = review;
  const mistakes = decisions.filter((each) => each.mistake).sort((a, b) => b.loss - a.loss);
  const here = decisions.find((each) => each.line - 1 === line);
  const jump = (/** @type {Verdict} */ decision) => mark({ line: decision.line - 1, eyes: seat });
  const listed = [
    ...mistakes.slice(0, SHOWN),
    ...(here && !mistakes.slice(0, SHOWN).includes(here) ? [here] : []),
  ];
  return html`<${Chart} review=${review} here=${here} onPick=${jump} />
    <dl class="split">
      <div>
        <dt>${t("review.par")}</dt>
        <dd>${percent(review.par)}</dd>
      </div>
      <div>
        <dt>${t("review.decisions")}</dt>
        <dd>${signed(Math.round(100 * review.from_decisions))}</dd>
      </div>
      <div>
        <dt>${t("review.luck")}</dt>
        <dd>${signed(Math.round(100 * review.from_luck))}</dd>
      </div>
    </dl>
    <h3>${mistakes.length ? t("review.costliest") : t("review.flawless")}</h3>
    ${listed.map(
      (decision) =>
        html`<div key=${decision.line} class=${classes("decision", decision === here && "here")}>
          <button
            class=${classes(decision.mistake && "mistake")}
            aria-expanded=${decision === here}
            onClick=${() => jump(decision)}
          >
            <span
              >${t("round", { n: decision.round })}:${" "}
              ${sayTurn(state.game, decision.about_played, state.players)}</span
            >
            <b>${decision.mistake ? `−${percent(decision.loss)}` : t("review.fine")}</b>
          </button>
          ${
            decision === here &&
            html`<${Detail} decision=${decision} state=${state} seat=${seat} />`
          }
        </div>`,
    )}
    <details>
      <summary>${t("review.table")}</summary>
      <table>
        <thead>
          <tr>
            <th>${t("review.round")}</th>
            <th>${t("review.played")}</th>
            <th>${t("review.chance")}</th>
            <th>${t("review.loss")}</th>
          </tr>
        </thead>
        <tbody>
          ${decisions.map(
            (each) =>
              html`<tr>
                <td>${each.round}</td>
                <td>
                  <button class="plain" onClick=${() => jump(each)}>
                    ${sayTurn(state.game, each.about_played, state.players)}
                  </button>
                </td>
                <td>${percent(each.win_chance)}</td>
                <td>${each.mistake ? percent(each.loss) : "–"}</td>
              </tr>`,
          )}
        </tbody>
      </table>
    </details>
    <p class="aside">${t("review.method")}</p>`;
}

/** @param {{decision: Verdict, state: State, seat: number}} props */
function Detail({ decision, state: { game, players }, seat }) {
  const { fate } = GAMES[game];
  return html`<${TurnAdvice}
      game=${game}
      names=${players}
      advice=${decision.about_played}
      label=${t("review.played")}
    />
    ${
      decision.mistake &&
      html`<${TurnAdvice}
        game=${game}
        names=${players}
        advice=${decision.about_best}
        label=${t("review.better")}
      />`
    }
    ${
      decision.hindsight &&
      html`<table>
        <caption>
          ${t("review.hindsight")}
        </caption>
        <thead>
          <tr>
            <th>${t("review.card")}</th>
            <th>${t("review.likely")}</th>
            <th>${t("review.real")}</th>
          </tr>
        </thead>
        <tbody>
          ${decision.hindsight.map(
            (fared) =>
              html`<tr>
                <th scope="row">${t(`${game}.move.${fared.move.replace(" ", ".")}`)}</th>
                <td>${percent(fared.expected)}</td>
                <td>${percent(fared.win_chance)} ${fate?.(fared.story, seat)}</td>
              </tr>`,
          )}
        </tbody>
      </table>`
    }`;
}
