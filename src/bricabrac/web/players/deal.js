// The daily deal, or a challenge: its terms, and afterwards the results.
/** @import {Shapes} from "../types.js" */
import { GAMES } from "../games/index.js";
import { call, useLatest } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Opener } from "../shell/controls.js";
import { nameOfEdition } from "../shell/editions.js";
import { Compiling } from "../shell/compiling.js";
import { LISTING } from "../shell/listing.js";
import { enter, mine } from "../shell/player.js";
import { Named } from "../shell/naming.js";
import { botsInWords, titleOf } from "../shell/rows.js";
import { playerName, sitDown } from "../shell/starting.js";
import { classes, html, useTitle } from "../shell/ui.js";
import { date, list, moment, signed, t } from "../shell/words.js";
import { useEffect } from "../vendor/hooks.js";
import { Comparison } from "./comparison.js";
import { review } from "./lists.js";

/** @typedef {Shapes["DealPage"]} Page */

/** @param {{id: string}} props */
export function Deal({ id }) {
  const { answer, refusal, renew } = useLatest(
    () => call("GET /deals/{deal}", { at: { deal: id } }),
    [],
  );
  const heading = answer?.sender ? t("deal.from", { name: answer.sender }) : t("deal.daily");
  useTitle(`${answer ? `${titleOf(answer.game)} · ` : ""}${heading}`);
  if (!answer) return html`<${Lone} refusal=${refusal?.phrase}><${Compiling} /><//>`;
  /** @type {Page} */
  const page = answer;
  const { game, day } = page;
  const Cover = GAMES[game]?.Cover;
  const lead = day ? "deal.daily_lead" : "deal.challenge_lead";
  const rivals = list(botsInWords(page.levels));
  return html`<${Bar} />
    <main class="pages ${game}">
      <section class="box">
        ${Cover && html`<div class="cover scene" aria-hidden="true"><${Cover} /></div>`}
        <div class="box-body">
          <h1>${heading} <small>${day && date(Date.parse(`${day}T12:00`))}</small></h1>
          <p><b>${titleOf(game)}</b> · ${nameOfEdition(game, page.edition)} · ${rivals}</p>
          ${page.is_open && !page.tried && html`<p>${t(lead, { name: page.sender })}</p>`}
          <${Play} page=${page} />
          <p class="aside">
            ${t(page.is_open ? "deal.until" : "deal.closed", { time: moment(1000 * page.until) })}
            ${" "}${page.is_open && t("deal.peek")}
          </p>
        </div>
      </section>
      <${Results} page=${page} renew=${renew} />
    </main>`;
}

/** @param {{page: Page}} props */
function Play({ page: { deal, game, day, is_open: isOpen, tried, unfinished } }) {
  const play = () =>
    sitDown(async () => {
      if (!mine.me && navigator.cookieEnabled) await enter();
      return call("POST /deals/{deal}/tables", {
        at: { deal },
        body: { name: playerName() },
        patient: true,
      });
    });
  if (unfinished)
    return html`<a class="button primary big" href="t/${unfinished}">${t("deal.go_on")}</a>`;
  if (!isOpen)
    return day && html`<a class="button primary" href="deals/${game}">${t("deal.today")}</a>`;
  const title = t(tried ? "deal.again" : "deal.play");
  return html`<${Named}
    key=${tried}
    title=${title}
    look=${tried ? "" : "primary big"}
    run=${play}
  />`;
}

/** @param {{page: Page, renew: () => Promise<void>}} props */
function Results({ page: { game, day, levels, results }, renew }) {
  const seat = levels.indexOf(null);
  const own = results?.find((each) => each.own);
  const isOut = (/** @type {Shapes["DealResult"]} */ { table }) =>
    table.seats[seat].abandoned || table.seats[seat].unearned;
  const played = (results ?? []).filter((each) => !isOut(each));
  const lacking = played.find(({ table }) => !table.seats[seat].review)?.table.table;
  useEffect(() => {
    if (lacking && LISTING[game].has_coach) review(lacking, seat).then(renew, () => {});
  }, [lacking]);
  const before = day && new Date(Date.parse(day) - 1).toISOString().slice(0, 10);

  const row = (/** @type {Shapes["DealResult"]} */ result) => {
    const { name, lead, table } = result;
    const { score, abandoned, review: marks } = table.seats[seat];
    const rank = 1 + played.filter((other) => isOut(result) || other.lead > lead).length;
    const whyOut = t(abandoned ? "row.gave_up" : "row.bot_played");
    const face = html`<bdi>${name}</bdi>`;
    const figures = html`<td>${score}</td>
      <td><b>${signed(lead)}</b></td>
      <td>${marks?.accuracy ?? (LISTING[game].has_coach ? "…" : "–")}</td>`;
    const compare = () => html`<${Comparison} results=${[own, result]} seat=${seat} />`;
    return html`<tr key=${table.table} class=${classes(result.own && "own")}>
      <td>${rank}.</td>
      <th scope="row">
        ${
          own && !result.own
            ? html`<${Opener} title=${t("deal.compare", { name })} look="plain member" face=${face}>
                ${compare}
              <//>`
            : html`<a class="button plain member" href="t/${table.table}">${face}</a>`
        }
      </th>
      ${isOut(result) ? html`<td colspan="3">${whyOut}</td>` : figures}
    </tr>`;
  };
  const notes = [
    !results && "deal.afterwards",
    results && !results.length && "deal.nobody",
    results?.length && "deal.lead_is",
    own && results && results.length > 1 && "deal.choose_name",
    results && day && !mine.clubs?.length && "deal.no_club",
  ];
  return html`<section class="panel deal-results">
    <h2>${t("club.results")}</h2>
    ${
      Boolean(results?.length) &&
      html`<table class="figures ranked">
        <thead>
          <tr>
            <td></td>
            ${["results.player", "deal.score", "deal.lead", "review.accuracy"].map(
              (key) => html`<th>${t(key)}</th>`,
            )}
          </tr>
        </thead>
        <tbody>
          ${results?.map(row)}
        </tbody>
      </table>`
    }
    <p class="aside">${notes.flatMap((key) => (key ? t(String(key)) : [])).join(" ")}</p>
    ${before && html`<a class="button" href="deals/${game}-${before}">${t("deal.day_before")}</a>`}
  </section>`;
}
