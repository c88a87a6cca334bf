/** @import {ListRow} from "./rows.js" */
import { useState } from "../vendor/hooks.js";
import { call } from "./api.js";
import { AskFirst } from "./controls.js";
import { NewClub } from "./new-club.js";
import { attempt } from "./toast.js";
import { mine, refresh, waitingElsewhere } from "./player.js";
import { NextTable, Row, titleOf } from "./rows.js";
import { Icon, html } from "./ui.js";
import { t } from "./words.js";

const ON_TOP = 2; // the most waiting tables above the games, which must stay in sight
const AT_FIRST = 5; // other running tables, until the player asks for all
const FINISHED = 2;

const onTop = () => waitingElsewhere().slice(0, ON_TOP);

/** @param {ListRow} row */
const rowOf = (row) =>
  html`<${Row} key=${row.table} row=${row}>
    ${mine.going?.includes(row) && html`<${Abandon} row=${row} />`}
  <//>`;

export function DueTables() {
  const rows = onTop();
  if (!rows.length) return null;
  return html`<section class="panel my-tables due" aria-label=${t("your_turn")}>
    <ul>
      ${rows.map(rowOf)}
    </ul>
  </section>`;
}

export function MyTables() {
  const [all, setAll] = useState(false);
  const { open = [], past = [], clubs = [] } = mine;
  if (!mine.going?.length && !past.length && !clubs.length) return null;
  const going = (mine.going ?? []).filter((row) => !onTop().includes(row));
  const hidden = all ? 0 : Math.max(0, going.length - AT_FIRST);
  const rows = [...going.slice(0, going.length - hidden), ...open, ...past.slice(0, FINISHED)];
  return html`<section class="panel my-tables">
    <div class="panel-head">
      <h2>${t("mine")}</h2>
      <${NextTable} look="primary" />
    </div>
    <ul>
      ${rows.map(rowOf)}
    </ul>
    <div class="buttons even">
      ${
        hidden > 0 &&
        html`<button onClick=${() => setAll(true)}>${t("mine.hidden", { n: hidden })}</button>`
      }
      ${clubs.map(
        ({ club, name }) =>
          html`<a class="button" href="clubs/${club}"
            ><${Icon} name="club" /><bdi>${name}</bdi></a
          >`,
      )}
      ${!clubs.length && html`<${NewClub} />`}
      <a class="button" href="history">${t("history")}</a>
    </div>
  </section>`;
}

/** What to ask before a game is abandoned.
 * @param {{status: string, unrated: string | null, deal: string | null}} table
 * @param {boolean} withOthers */
export function abandonQuestion({ status, unrated, deal }, withOthers) {
  if (status === "waiting") return t("abandon.room");
  const counts = unrated ? "" : t(deal ? "abandon.deal" : "abandon.counts");
  return `${t(withOthers ? "abandon.others" : "abandon.alone")} ${counts}`;
}

/** @param {{row: ListRow}} props */
function Abandon({ row }) {
  const { table, tokens, seats, held } = row;
  const withOthers = seats.some((seat, i) => !seat.bot && !seat.abandoned && !held.includes(i));
  const abandon = () =>
    attempt(async () => {
      for (const token of tokens)
        await call("POST /tables/{table}/abandon", { at: { table }, token });
      await refresh();
    });
  return html`<${AskFirst}
    title=${t("abandon.game", { game: titleOf(row.game) })}
    look="plain"
    face=${html`<${Icon} name="flag" />`}
    question=${abandonQuestion(row, withOthers)}
    onYes=${abandon}
  />`;
}
