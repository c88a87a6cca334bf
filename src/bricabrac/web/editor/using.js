// What can be done with an edition in the editor: try it, and play it.
/** @import {Edition, Shapes} from "../types.js" */
/** @import {Draft} from "./draft.js" */
import { call } from "../shell/api.js";
import { Errand, Select } from "../shell/controls.js";
import { nameOfEdition, same } from "../shell/editions.js";
import { LISTING } from "../shell/listing.js";
import { attempt } from "../shell/toast.js";
import { choicesFor, keepChoices, openTable } from "../shell/starting.js";
import { html, upTo } from "../shell/ui.js";
import { botsFor } from "../shell/rivals.js";
import { figure, levelName, say, t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** `ifSound(act)` makes a handler that calls `act`, or shows the edition's problems if it has any.
 * @typedef {{draft: Draft,
 *   ifSound: (act: (edition: Edition) => unknown) => () => Promise<unknown>}} Props */

/** @param {Props} props */
export function Using({ draft, ifSound }) {
  const { game } = draft.edition;
  const { level } = choicesFor(game);
  const [wanted, setWanted] = useState(choicesFor(game).players);
  // These are functions, since an action first waits for the latest check. That check may allow
  // other numbers of players.
  const sound = () => draft.checked.edition ?? draft.start;
  const players = () => Math.min(sound().max_players, Math.max(sound().min_players, wanted));
  const open = (/** @type {string} */ rival) =>
    ifSound((edition) => {
      const seats = ["human", ...botsFor(game, rival, players() - 1)];
      const club = rival === "human" && draft.saved?.club;
      const saved = !draft.isChanged && draft.saved?.id;
      const more = {
        edition: saved || edition,
        seats,
        auto_start: rival !== "human",
        ...(club && { club }),
      };
      return openTable(game, rival, more);
    });
  return html`<section class="panel using">
      <h2>${t("editor.use")}</h2>
      <div class="fields">
        <${Select}
          label=${t("home.players")}
          value=${players()}
          options=${upTo(sound().max_players + 1)
            .slice(sound().min_players)
            .map((count) => [count, String(count)])}
          onPick=${(/** @type {string} */ count) => setWanted(Number(count))}
        />
        <${Select}
          label=${t("home.level")}
          value=${level}
          options=${LISTING[game].levels.map((each) => [each, levelName(each)])}
          onPick=${(/** @type {string} */ level) => keepChoices(game, { level })}
        />
      </div>
      ${level === "expert" && draft.checked.far && html`<p class="aside">${t("edition.far")}</p>`}
      <div class="buttons even">
        <${Errand} look="primary play" run=${open(level)}>${t("editor.play")}<//>
        <${Errand} run=${open("human")}
          >${t(draft.saved?.club ? "editor.play_club" : "home.invite")}<//
        >
      </div>
    </section>
    <section class="panel">
      <h2>${t("editor.try_title")}</h2>
      <${Trial} draft=${draft} ifSound=${ifSound} players=${players} />
    </section>`;
}

/** Runs a trial. Its result is shown only until the edition or the number of players changes.
 * @param {Props & {players: () => number}} props */
function Trial({ draft, ifSound, players }) {
  const [asked, setAsked] = useState(
    /** @type {{body: object, found?: Shapes["Trial"]}?} */ (null),
  );
  const { game } = draft.edition;
  // A function, since `ifSound` may wait for a newer check.
  const base = () => draft.checked.base ?? "standard";
  const question = () => ({
    game,
    edition: { ...draft.edition, name: "trial" },
    players: players(),
  });
  const run = ifSound(async () => {
    const body = question();
    setAsked({ body });
    const found = await attempt(() =>
      call("POST /editions/trial", { body: { ...body, base: base() }, patient: true }),
    );
    setAsked(found ? { body, found } : null);
  });
  const facts = { base: nameOfEdition(game, base()) };
  const usual = LISTING[game].editions.find(({ name }) => name === base());
  const isStretched = usual && (players() < usual.min_players || players() > usual.max_players);
  const current = asked && same(asked.body, question()) ? asked : null;
  const found = current?.found;
  const nothing = found?.enough ? "editor.trial.same" : "editor.trial.too_long";
  return html`<${Errand} look="try" run=${run}>${t("editor.try")}<//>
    <div class="trial" role="status">
      ${
        found
          ? html`<b>${t(found.changes.length ? "editor.trial.lead" : nothing, facts)}</b>
              <ol>
                ${found.changes.map((change) => html`<li>${say(change)}</li>`)}
              </ol>
              ${found.skill && html`<p>${say(found.skill)}</p>`}
              <p class="aside">
                ${t("editor.trial.method", { games: figure(found.games), players: players() })}
                ${isStretched && ` ${t("editor.trial.stretched", { ...facts, n: players() })}`}
              </p>`
          : html`<p class="aside">${t(current ? "editor.trying" : "editor.try_lead", facts)}</p>`
      }
    </div>`;
}
