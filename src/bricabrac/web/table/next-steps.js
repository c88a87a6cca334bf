// What can be done after a game.
/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { Errand, Opener } from "../shell/controls.js";
import { nameOfEdition } from "../shell/editions.js";
import { mark } from "../shell/places.js";
import { preferences } from "../shell/preferences.js";
import { NextTable } from "../shell/rows.js";
import { Save, fileAt } from "../shell/saving.js";
import { goToTable, isOwn } from "../shell/seats.js";
import { keepChoices, levelOf, openTable } from "../shell/starting.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { Challenge } from "./challenge.js";
import { ClubButton } from "./club.js";
import { NextRung, leadsToLadder } from "./rung.js";

/** @typedef {{feeds: Feed[], state: State}} Props */

/** Another edition that the game suggests, unless the player has ever chosen one themselves.
 * @param {Props} props */
export function suggestionAt({ feeds, state: { game, view, seat, deal, rung, club, rematch } }) {
  const isOpen = view.phase === "over" && seat !== null && !deal && !rung && !club && !rematch;
  if (!isOpen || preferences.choices[game]?.edition) return null;
  return GAMES[game].suggest?.(view, feeds[0].story) ?? null;
}

/** The main action after a game, and a few more. The menu holds `AfterGame` too.
 * @param {Props} props */
export function NextSteps(props) {
  const { game, seat } = props.state;
  const review = () => mark({ line: 0, review: seat ?? 0, eyes: seat ?? 0 }, true);
  const edition = suggestionAt(props)?.edition;
  const tryEdition = async () => {
    keepChoices(game, { edition });
    await rematch(props.feeds, { edition });
  };
  const more = () =>
    html`<${AfterGame} ...${props} /><${ClubButton} state=${props.state} /><${NextTable} />`;
  return html`<div class="buttons even">
    <${NextGame} ...${props} />
    <${OtherGames} ...${props} />
    ${GAMES[game].has_coach && html`<button onClick=${review}>${t("review")}</button>`}
    ${
      edition
        ? html`<${Errand} look="suggested" run=${tryEdition}>
            ${t("results.try", { edition: nameOfEdition(game, edition) })}
          <//>`
        : html`<${Opener} title=${t("results.more")} look="more-steps">${more}<//>`
    }
  </div>`;
}

/** @param {Props} props */
export function AfterGame({ feeds, state }) {
  const { view, seat, unrated } = state;
  const look = (/** @type {number} */ line) => () => mark({ line, eyes: seat ?? "all" }, true);
  const canChallenge =
    view.phase === "over" &&
    feeds.length === 1 &&
    isOwn(feeds[0].token ?? "") &&
    !["lesson", "branch", "taken_back"].includes(unrated ?? "");
  const regroup = () => rematch(feeds, { auto_start: false });
  return html`<div class="buttons even after-game">
    ${state.code && !state.rematch && html`<${Errand} run=${regroup}>${t("results.regroup")}<//>`}
    <button onClick=${look(0)}>${t("replay")}</button>
    <button onClick=${look(view.log.length)}>${t("results.table")}</button>
    <${Download} state=${state} />
    ${
      canChallenge &&
      html`<${Opener} title=${t("deal.send")}>
        ${() => html`<${Challenge} feed=${feeds[0]} state=${state} />`}
      <//>`
    }
  </div>`;
}

/** @param {Feed[]} feeds @param {Shapes["Rematch"]} [body] */
async function rematch(feeds, body = {}) {
  const next = await feeds[0].ask("POST /rematch", { body });
  const tokens = feeds.flatMap((feed) => feed.token ?? []);
  if (next) goToTable(next.table, tokens);
}

/** Friends can go on to another game, if it has room for them all. @param {Props} props */
function OtherGames({ feeds, state }) {
  const people = state.seats.filter(({ bot }) => !bot).length;
  const others = Object.values(GAMES).filter(
    ({ name, editions }) => name !== state.game && people <= editions[0].max_players,
  );
  const offer = (/** @type {{name: string, title: string}} */ { name, title }) =>
    html`<${Errand} look="other-game" run=${() => rematch(feeds, { game: name })}>
      ${t("results.next_game", { game: title })}
    <//>`;
  return state.code && !state.rematch && others.map(offer);
}

/** @param {Props} props */
function NextGame({ feeds, state }) {
  const { game, seat, rematch: next, deal } = state;
  if (deal)
    return html`<a class="button primary next" href="deals/${deal}">${t("deal.results")}</a>`;
  if (seat === null)
    return (
      next &&
      html`<a class="button primary next" href="t/${next}#watch">${t("results.watch_rematch")}</a>`
    );
  if (leadsToLadder(state)) return html`<${NextRung} state=${state} />`;
  const playForReal = () => openTable(game, levelOf(GAMES[game], "easy"));
  if (state.first_game)
    return html`<${Errand} look="primary next" run=${playForReal}>${t("lesson.next")}<//>`;
  return html`<${Errand} look="primary next" run=${() => rematch(feeds)}>
    ${t(next ? "results.join_rematch" : "results.rematch")}
  <//>`;
}

/** @param {{state: State}} props */
export function Download({ state: { game, table } }) {
  const record = () => fileAt(`tables/${table}/record`, `${game}-${table.slice(0, 6)}.json`);
  return html`<${Save} make=${record}>${t("results.download")}<//>`;
}
