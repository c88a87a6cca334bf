// A club's page: its tables, its standings and its results.
/** @import {ListRow} from "../shell/rows.js" */
/** @import {Shapes} from "../types.js" */
import { GAMES } from "../games/index.js";
import { call, useAnswer, useLatest } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Errand, Opener, Pending, Select } from "../shell/controls.js";
import { mark, marks } from "../shell/places.js";
import { mine } from "../shell/player.js";
import { Row, titleOf } from "../shell/rows.js";
import { Save, fileAt } from "../shell/saving.js";
import { openTable } from "../shell/starting.js";
import { classes, html, useTitle } from "../shell/ui.js";
import { figure, t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";
import { BoxResult } from "./box-result.js";
import { ClubEditions, chosenIn } from "./club-editions.js";
import { Finished, Meetings } from "./lists.js";
import { Members } from "./members.js";

/** @typedef {Shapes["ClubPage"]} Page */

const PAGE = 10;

/** @param {{id: string}} props */
export function Club({ id }) {
  const season =
    marks()
      .get("season")
      ?.match(/^\d{4}-Q[1-4]$/)?.[0] ?? "";
  const ask = () => call("GET /clubs/{club}", { at: { club: id }, query: { season } });
  const { answer, refusal, renew } = useLatest(ask, [season]);
  useTitle(`${answer?.name ?? t("club")} · Bricabrac`);
  if (!answer) return html`<${Lone} refusal=${refusal?.phrase} />`;
  /** @type {Page} */
  const page = answer;
  const isNew = page.members.length === 1;
  const members = html`<${Members} key="members" page=${page} renew=${renew} />`;
  return html`<${Bar} />
    <main class="pages">
      <h1><bdi>${page.name}</bdi></h1>
      ${isNew && members}
      <${Tables} page=${page} renew=${renew} />
      <${Standings} page=${page} renew=${renew} />
      <${Results} page=${page} renew=${renew} />
      ${!isNew && members}
    </main>`;
}

/** @param {{page: Page, renew: () => Promise<void>}} props */
function Results({ page, renew }) {
  const [changes, setChanges] = useState(0); // a change drops the earlier pages of results
  const props = { page, renew, onSaved: () => setChanges(changes + 1) };
  const earlier = (/** @type {ListRow} */ last) =>
    call("GET /clubs/{club}/results", { at: page, query: { before: last.ended ?? 0 } });
  const correcting = (/** @type {ListRow} */ row) =>
    row.box && (row.box.own || page.organiser) && html`<${BoxResult} ...${props} row=${row} />`;
  const hasAny = page.results.length > 0;
  return html`<section class="panel results-list">
    <h2>${t("club.results")}</h2>
    ${hasAny && html`<p class="aside">${t("club.results_lead")}</p>`}
    <${Finished}
      key=${changes}
      latest=${page.results}
      page=${PAGE}
      earlier=${earlier}
      beside=${correcting}
      inClub
    />
    ${hasAny && html`<${Spreadsheet} page=${page} name="results" />`}
  </section>`;
}

/** @param {{page: Page, name: string}} props */
function Spreadsheet({ page: { club, season, name: title }, name }) {
  const separator = figure(0.5).includes(",") ? ";" : ","; // as the reader's spreadsheet expects
  const query = new URLSearchParams({ season, separator });
  const make = () => fileAt(`clubs/${club}/${name}.csv?${query}`, `${title} ${name}.csv`);
  return html`<${Save} make=${make}>${t(`club.${name}_file`)}<//>`;
}

/** @param {{page: Page, renew: () => Promise<void>}} props */
function Tables({ page, renew }) {
  const { club, going } = page;
  const open = (/** @type {string} */ game) =>
    openTable(game, "human", { club, edition: chosenIn(page, game).first });
  const list = (/** @type {string} */ status) => {
    const some = going.filter((row) => row.status === status);
    return (
      some.length > 0 &&
      html`<h3>${t(`club.${status}`)}</h3>
        <ul>
          ${some.map((row) => html`<${Row} key=${row.table} row=${row} inClub />`)}
        </ul>`
    );
  };
  const games = Object.values(GAMES);
  return html`<section class="panel club-tables">
    <h2>${t("club.tables")}</h2>
    ${list("waiting")} ${list("playing")}
    ${!going.length && html`<p class="aside">${t("club.no_tables")}</p>`}
    <div class="buttons even">
      ${games.map(
        ({ name, title }) =>
          html`<${Errand} look="primary" run=${() => open(name)}>
            ${t("club.open", { game: title })}
          <//>`,
      )}
    </div>
    <${BoxResult} page=${page} renew=${renew} />
    <div class="buttons even">
      ${games.map(
        ({ name, title }) =>
          html`<a class="button" href="deals/${name}">${t("deal.daily")}: ${title}</a>`,
      )}
    </div>
  </section>`;
}

/** @param {{page: Page, renew: () => Promise<void>}} props */
function Standings({ page, renew }) {
  const usual = page.results[0]?.game ?? Object.keys(GAMES)[0];
  const game = Object.keys(GAMES).find((name) => name === marks().get("game")) ?? usual;
  const ranks = page.standings.filter((rank) => rank.game === game);
  const seasons = page.seasons.map((season) => {
    const [year, quarter] = season.split("-Q");
    return [season, t(`club.quarter.${quarter}`, { year })];
  });
  /** @param {Shapes["Rank"]} rank */
  const row = ({ player, rating, provisional, games, wins }) => {
    const place = ranks.findIndex((r) => r.rating === rating && r.provisional === provisional);
    const name = nameIn(page, player);
    return html`<tr key=${player} class=${classes(player === mine.me?.player && "own")}>
      <td>${place + 1}.</td>
      <th scope="row">
        <${Opener}
          title=${t("club.head_to_head", { name })}
          look="plain member"
          face=${html`<bdi>${name}</bdi>`}
        >
          ${() => html`<${HeadToHead} page=${page} player=${player} game=${game} />`}
        <//>
      </th>
      <td><b>${rating}${provisional && "?"}</b></td>
      <td>${games}</td>
      <td>${wins}</td>
    </tr>`;
  };
  return html`<section class="panel standings">
    <h2>${t("club.standings")}</h2>
    <div class="fields">
      <${Select}
        label=${t("club.game")}
        value=${game}
        options=${Object.keys(GAMES).map((name) => [name, titleOf(name)])}
        onPick=${(/** @type {string} */ game) => mark({ game })}
      />
      <${Select}
        label=${t("club.season")}
        value=${page.season}
        options=${[["", t("club.all_time")], ...seasons]}
        onPick=${(/** @type {string} */ season) => mark({ season: season || null })}
      />
    </div>
    ${
      ranks.length > 0 &&
      html`<table class="figures ranked">
        <thead>
          <tr>
            <td></td>
            ${["results.player", "club.rating", "club.games", "club.wins"].map(
              (key) => html`<th>${t(key)}</th>`,
            )}
          </tr>
        </thead>
        <tbody>
          ${ranks.map(row)}
        </tbody>
      </table>`
    }
    <p class="aside">
      ${t(ranks.length ? "club.choose_name" : "club.no_standings")}${" "}
      ${ranks.some((rank) => rank.provisional) && t("rating.provisional")}
    </p>
    <details>
      <summary>${t("club.counts")}</summary>
      ${["which", "leaving", "how"].map((part) => html`<p>${t(`club.counts.${part}`)}</p>`)}
    </details>
    <div class="buttons even">
      <${Opener} title=${t("club.editions")}>
        ${() => html`<${ClubEditions} page=${page} renew=${renew} />`}
      <//>
      ${page.standings.length > 0 && html`<${Spreadsheet} page=${page} name="standings" />`}
    </div>
  </section>`;
}

/** @param {Page} page @param {string} player */
const nameIn = ({ members }, player) => members.find((each) => each.player === player)?.name ?? "";

/** @param {{page: Page, player: string, game: string}} props */
function HeadToHead({ page, player, game }) {
  const { answer, refusal } = useAnswer(
    () => call("GET /clubs/{club}/members/{player}", { at: { club: page.club, player } }),
    [],
  );
  if (!answer) return html`<${Pending} refusal=${refusal} />`;
  /** @type {Shapes["Meeting"][]} */
  const all = answer;
  const count = (/** @type {Shapes["Meeting"]} */ each) => each.won + each.drawn + each.lost;
  return html`<p>${t("club.head_lead", { game: titleOf(game), name: nameIn(page, player) })}</p>
    <${Meetings}
      head=${t("club.against")}
      words="meeting"
      meetings=${all.filter((each) => each.game === game).sort((a, b) => count(b) - count(a))}
      nameOf=${(/** @type {string} */ rival) => nameIn(page, rival)}
    />`;
}
