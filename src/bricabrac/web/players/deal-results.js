// A deal's results, with par among them.
/** @import {Shapes} from "../types.js" */
import { Opener } from "../shell/controls.js";
import { LISTING } from "../shell/listing.js";
import { mine } from "../shell/player.js";
import { titleOf } from "../shell/rows.js";
import { noonOf } from "../shell/streak.js";
import { Icon, classes, html } from "../shell/ui.js";
import { date, levelName, list, signed, t } from "../shell/words.js";
import { useEffect } from "../vendor/hooks.js";
import { Comparison } from "./comparison.js";
import { review } from "./lists.js";
import { ShareResult } from "./share-result.js";

/** @typedef {Shapes["DealResult"]} Result */

const PAR_PAUSE = 700; // milliseconds until par is asked for again

/** @param {{page: Shapes["DealPage"], renew: () => Promise<void>}} props */
export function Results({ page, renew }) {
  const { game, day, levels, results } = page;
  const seat = levels.indexOf(null);
  const own = results?.find((each) => each.own);
  const isOut = (/** @type {Result} */ { table }) =>
    Boolean(table.seats[seat].abandoned || table.seats[seat].unearned);
  const played = (results ?? []).filter((each) => !isOut(each));
  const pars = page.par_results.map((each) => ({ ...each, name: levelName(each.name) }));
  const inOrder = [...played, ...pars.toReversed()].sort((a, b) => b.lead - a.lead);
  const awaitsPar = Boolean(own) && !page.par && LISTING[game].levels.includes("normal");
  useEffect(() => {
    const timer = awaitsPar ? setTimeout(renew, PAR_PAUSE) : 0;
    return () => clearTimeout(timer);
  }, [page]);
  const lacking = played.find(({ table }) => !table.seats[seat].review)?.table.table;
  useEffect(() => {
    if (lacking && LISTING[game].has_coach) review(lacking, seat).then(renew, () => {});
  }, [lacking]);
  const before = day && new Date(Date.parse(day) - 1).toISOString().slice(0, 10);

  const row = (/** @type {Result} */ result) => {
    const { name, lead, table } = result;
    const { score, abandoned, bot, review: marks } = table.seats[seat];
    const rank = 1 + played.filter((other) => isOut(result) || other.lead > lead).length;
    const whyOut = t(abandoned ? "row.gave_up" : "row.bot_played");
    const face = html`<bdi>${name}</bdi>`;
    const figures = html`<td>${score}</td>
      <td><b>${signed(lead)}</b></td>
      <td>${marks?.accuracy ?? (LISTING[game].has_coach && !bot && !marks ? "…" : "–")}</td>`;
    const compare = () => html`<${Comparison} results=${[own, result]} seat=${seat} />`;
    const botMark = html`<span role="img" aria-label=${t("deal.par")}
      ><${Icon} name="bot"
    /></span>`;
    return html`<tr key=${table.table} class=${classes(result.own && "own", bot && "par")}>
      <td>${bot ? botMark : results?.length !== 1 && `${rank}.`}</td>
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
  const rows = [...inOrder, ...(results ?? []).filter(isOut)];
  const notes = [
    !results && "deal.afterwards",
    results && !rows.length && "deal.nobody",
    rows.length > 0 && "deal.lead_is",
    pars.length > 0 && "deal.par_is",
    own && rows.length > 1 && "deal.choose_name",
    results && day && !mine.clubs?.length && "deal.no_club",
  ];
  const which = day ? `${titleOf(game)} · ${date(noonOf(day))}` : titleOf(game);
  const hasStanding = own && !isOut(own) && pars.length > 0;
  return html`<section class="panel deal-results">
    <h2>${t("club.results")} <small>${which}</small></h2>
    <p role="status">
      ${awaitsPar && t("deal.par_coming")}${hasStanding && html`<b>${againstPar(own, pars)}</b>`}
    </p>
    ${
      rows.length > 0 &&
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
          ${rows.map(row)}
        </tbody>
      </table>`
    }
    ${hasStanding && html`<${ShareResult} page=${page} own=${own} pars=${pars} />`}
    <p class="aside">${notes.flatMap((key) => (key ? t(String(key)) : [])).join(" ")}</p>
    ${before && html`<a class="button" href="deals/${game}-${before}">${t("deal.day_before")}</a>`}
  </section>`;
}

/** @param {Result} own @param {Result[]} pars */
function againstPar(own, pars) {
  /** @param {string} key @param {number} sign */
  const told = (key, sign) => {
    const levels = pars.filter(({ lead }) => Math.sign(own.lead - lead) === sign);
    return levels.length ? t(key, { levels: list(levels.map(({ name }) => name)) }) : "";
  };
  const good = `${told("deal.par.ahead", 1)} ${told("deal.par.level", 0)}`.trim();
  return good || t("deal.par.behind");
}
