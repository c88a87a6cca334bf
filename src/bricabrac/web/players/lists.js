/** @import {ListRow} from "../shell/rows.js" */
/** @import {Markup, Shapes} from "../types.js" */
import { call, persist } from "../shell/api.js";
import { Errand } from "../shell/controls.js";
import { attempt } from "../shell/toast.js";
import { Row } from "../shell/rows.js";
import { html, sleep } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** Finished games, and a button for earlier games. `page` is how many come at once.
 * @param {{latest: ListRow[], page: number, inClub?: boolean, beside?: (row: ListRow) => Markup,
 *   earlier: (last: ListRow) => Promise<ListRow[]>}} props */
export function Finished({ latest, page, inClub, beside, earlier }) {
  const [more, setMore] = useState(/** @type {{all: ListRow[], last: number} | null} */ (null));
  const all = [
    ...new Map([...latest, ...(more?.all ?? []), ...latest].map((b) => [b.table, b])).values(),
  ];
  const fetchMore = async () => {
    const next = await attempt(() => earlier(all[all.length - 1]));
    if (next) setMore({ all: [...all, ...next], last: next.length });
  };
  const item = (/** @type {ListRow} */ row) =>
    html`<${Row} key=${row.table} row=${row} inClub=${inClub}>${beside?.(row)}<//>`;
  return html`<ul>
      ${all.map(item)}
    </ul>
    ${!all.length && html`<p class="aside">${t("history.none")}</p>`}
    ${
      (more?.last ?? latest.length) >= page &&
      html`<${Errand} run=${fetchMore}>${t("mine.more")}<//>`
    }`;
}

/** Against each rival: how often ahead, level and behind.
 * @param {{head: string, words?: string, meetings: Shapes["Meeting"][],
 *   nameOf: (rival: string) => string}} props */
export function Meetings({ head, words = "record", meetings, nameOf }) {
  const row = (/** @type {Shapes["Meeting"]} */ { rival, won, drawn, lost }) =>
    html`<tr>
      <th scope="row"><bdi>${nameOf(rival)}</bdi></th>
      ${[won, drawn, lost].map((count) => html`<td>${count}</td>`)}
    </tr>`;
  return html`<table class="figures">
    <thead>
      <tr>
        <th>${head}</th>
        ${["won", "drawn", "lost"].map((each) => html`<th>${t(`${words}.${each}`)}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${meetings.map(row)}
    </tbody>
  </table>`;
}

/** Have the coach review a seat's game, and wait for that.
 * @param {string} table @param {number} seat */
export async function review(table, seat) {
  const ask = () => call("POST /tables/{table}/reviews/{seat}", { at: { table, seat } });
  while (!(await persist(ask))?.review) await sleep(1);
}
