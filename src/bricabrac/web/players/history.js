// A player's finished games, and what they add up to.
/** @import {ListRow} from "../shell/rows.js" */
/** @import {Markup, Shapes} from "../types.js" */
import { call, useLatest } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Errand } from "../shell/controls.js";
import { LISTING } from "../shell/listing.js";
import { attempt } from "../shell/toast.js";
import { kept, mine } from "../shell/player.js";
import { titleOf } from "../shell/rows.js";
import { isOwn } from "../shell/seats.js";
import { html, sum, useTitle } from "../shell/ui.js";
import { rivalOf } from "../shell/rivals.js";
import { date, levelName, list, t } from "../shell/words.js";
import { Finished, Meetings, review } from "./lists.js";
import { Trend } from "./trend.js";
import { Weakness } from "./weakness.js";

const PAGE = 20;
const RECENT = 10; // games in the average accuracy, and the most games that one tap reviews
const PRACTISED = 5;

/** @param {number} before */
const past = (before) => call("POST /overview/past", { body: { ...kept(), before } });

export function History() {
  useTitle(`${t("history")} · Bricabrac`);
  const both = () => Promise.all([past(1e12), mine.me ? call("GET /me/history") : {}]);
  const { answer, refusal, renew } = useLatest(both, []);
  if (!answer) return html`<${Lone} refusal=${refusal?.phrase} />`;
  /** @type {[ListRow[], Record<string, Shapes["GameHistory"]>]} */
  const [latest, games] = answer;
  const section = (/** @type {string} */ game) => {
    const own = latest.filter((row) => row.game === game && canReview(row));
    const { games: rated, reviewed, challenges } = games[game];
    return (
      own.length + rated + reviewed.length + challenges.length > 0 &&
      html`<${Game} key=${game} game=${game} history=${games[game]} latest=${own} renew=${renew} />`
    );
  };
  return html`<${Bar} />
    <main class="pages">
      <h1>${t("history")}</h1>
      ${Object.keys(games).map(section)}
      <section class="panel wide">
        <h2>${t("history.games")}</h2>
        <${Finished}
          latest=${latest}
          page=${PAGE}
          earlier=${(/** @type {ListRow} */ last) => past(last.left ?? last.ended ?? 0)}
        />
      </section>
    </main>`;
}

/** @param {ListRow} row */
const canReview = ({ game, held, seats, ended, unrated, tokens }) =>
  LISTING[game]?.has_coach &&
  tokens.length === 1 &&
  isOwn(tokens[0]) &&
  ended &&
  unrated !== "lesson" &&
  !seats[held[0]].abandoned &&
  !seats[held[0]].unearned;

/** @param {{game: string, history: Shapes["GameHistory"], latest: ListRow[],
 *   renew: () => Promise<void>}} props */
function Game({ game, history, latest, renew }) {
  const { games, provisional, ratings, levels, reviewed, challenges, weakness } = history;
  const recent = reviewed.slice(-RECENT).map(({ value }) => value);
  const accuracy = recent.length ? Math.round(sum(recent) / recent.length) : "–";
  const rating = games ? `${ratings.at(-1)?.value}${provisional ? "?" : ""}` : "–";
  const strength = (/** @type {Shapes["Meeting"]} */ { rival }) =>
    rivalOf(game, rival)?.rating ?? LISTING[game]?.ratings[rival] ?? 0;
  const record = levels.toSorted((a, b) => strength(a) - strength(b));
  const toPractise = reviewed
    .filter(({ faults }) => faults)
    .slice(-PRACTISED)
    .reverse();
  const lacking = latest.filter(({ seats, held }) => !seats[held[0]].review).slice(0, RECENT);
  const reviewAll = () =>
    attempt(async () => {
      for (const { table, held } of lacking) await review(table, held[0]).then(renew);
    });
  const practice = (/** @type {Shapes["Reviewed"]} */ each) =>
    html`<li key=${each.table}>
      <span class="lines">
        <b>${t("history.faults", { n: each.faults })}</b>
        <small>${date(1000 * each.at)} · ${t("review.accuracy")} ${each.value}</small>
      </span>
      <a
        class="button"
        href="t/${each.table}#review=${each.seat}&line=${(each.first_fault ?? 1) - 1}&puzzles=1"
        >${t("history.practise")}</a
      >
    </li>`;
  const challenge = (/** @type {Shapes["Challenged"]} */ { deal, at, takers }) =>
    html`<li key=${deal}>
      <span class="lines">
        <b>${t("history.takers", { n: takers })}</b>
        <small>${date(1000 * at)}</small>
      </span>
      <a class="button" href="deals/${deal}">${t("club.results")}</a>
    </li>`;
  const botRatings = Object.entries(LISTING[game]?.ratings ?? {})
    .filter(([level]) => level !== "random")
    .map(([level, points]) => `${points} (${levelName(level)})`);
  return html`<section class="panel" aria-label=${titleOf(game)}>
    <h2>${titleOf(game)}</h2>
    <h3 class="headline">${t("history.rating")} <b>${rating}</b></h3>
    <p class="aside">
      ${t(games ? "history.rating_lead" : "history.unrated", { n: games })}${" "}
      ${games > 0 && provisional && t("rating.provisional")}${" "}
      ${botRatings.length > 0 && t("history.bot_ratings", { levels: list(botRatings) })}
    </p>
    <${Trend} label=${t("history.rating")} points=${ratings} step=${50} />
    ${
      record.length > 0 &&
      html`<${Meetings} head=${t("history.against")} meetings=${record} nameOf=${levelName} />`
    }
    <h3 class="headline">${t("review.accuracy")} <b>${accuracy}</b></h3>
    <p class="aside">
      ${t(recent.length ? "history.accuracy_lead" : "history.unreviewed", { n: recent.length })}
    </p>
    <${Trend} label=${t("review.accuracy")} points=${reviewed} step=${10} />
    ${
      lacking.length > 0 &&
      html`<${Errand} look="primary" run=${reviewAll}
        >${t("history.review", { n: lacking.length })}<//
      >`
    }
    ${weakness && html`<${Weakness} game=${game} weakness=${weakness} />`}
    <${Listed} title=${t("history.mistakes")} rows=${toPractise.map(practice)} />
    <${Listed} title=${t("history.challenges")} rows=${challenges.map(challenge)} />
  </section>`;
}

/** @param {{title: string, rows: Markup[]}} props */
const Listed = ({ title, rows }) =>
  rows.length > 0 &&
  html`<h3>${title}</h3>
    <ul class="list">
      ${rows}
    </ul>`;
