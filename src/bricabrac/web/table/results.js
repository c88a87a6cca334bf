/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { LISTING } from "../shell/listing.js";
import { goToTable, mark } from "../shell/places.js";
import { Icon, html, upTo } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** @param {{feeds: Feed[], state: State}} props */
export function Results({ feeds, state }) {
  const { view, seat } = state;
  const ranking = upTo(view.players.length).sort((a, b) => view.scores[b] - view.scores[a]);
  const parts = state.breakdown ?? view.players.map(() => ({}));
  const rematch = async () => {
    const next = await feeds[0].ask("POST", "/rematch");
    if (next)
      goToTable(
        next.table,
        state.game,
        feeds.flatMap((feed) => feed.token ?? []),
      );
  };
  const review = () => mark({ line: 0, review: seat ?? 0, eyes: seat ?? 0 }, true);
  return html`<div class="results">
    <table>
      <thead>
        <tr>
          <th>${t("results.player")}</th>
          ${Object.keys(parts[0]).map((part) => html`<th>${t(`${state.game}.part.${part}`)}</th>`)}
          <th>${t("results.total")}</th>
        </tr>
      </thead>
      <tbody>
        ${ranking.map(
          (each) =>
            html`<tr class="seat-${each}">
              <th scope="row">
                ${view.winners.includes(each) && html`<${Icon} name="crown" /> `}
                ${view.players[each]}
              </th>
              ${Object.values(parts[each]).map((value) => html`<td>${value}</td>`)}
              <td><b>${view.scores[each]}</b></td>
            </tr>`,
        )}
      </tbody>
    </table>
    <div class="buttons">
      ${
        state.settings.guided
          ? html`<a class="button primary" href="./">${t("guide.next")}</a>`
          : seat !== null
            ? html`<button class="primary" onClick=${rematch}>
                ${t(state.rematch ? "results.join_rematch" : "results.rematch")}
              </button>`
            : state.rematch &&
              html`<a class="button primary" href="t/${state.rematch}#watch"
                >${t("results.watch_rematch")}</a
              >`
      }
      ${LISTING[state.game].has_coach && html`<button onClick=${review}>${t("review")}</button>`}
      <button onClick=${() => mark({ line: 0, eyes: seat ?? "all" }, true)}>${t("replay")}</button>
      <${Download} state=${state} />
    </div>
  </div>`;
}

/** @param {{state: State}} props */
export function Download({ state }) {
  return html`<a
    class="button"
    href="api/tables/${state.table}/record"
    download="${state.game}-${state.table.slice(0, 6)}.json"
    >${t("results.download")}</a
  >`;
}
