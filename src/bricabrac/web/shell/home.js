import { GAMES } from "../games/index.js";
import { useEffect } from "../vendor/hooks.js";
import { Refusal, call } from "./api.js";
import { Bar, RulesButton } from "./bar.js";
import { Errand, LineForm, Opener, Select, Upload } from "./controls.js";
import { NewClub } from "./new-club.js";
import { EditionChoice } from "./editions.js";
import { MyTables } from "./my-tables.js";
import { Compiling } from "./compiling.js";
import { attempt } from "./toast.js";
import { mark, marks } from "./places.js";
import { mine, rename } from "./player.js";
import { prefer, preferences } from "./preferences.js";
import { goToTable } from "./seats.js";
import {
  NAME_LIMIT,
  choicesFor,
  isNewTo,
  keepChoices,
  learn,
  openTable,
  unfinishedLesson,
} from "./starting.js";
import { html, upTo, useTitle } from "./ui.js";
import { hasText, levelName, t } from "./words.js";

export function Home() {
  useTitle("Bricabrac");
  useEffect(followPush, [mine.going]);
  const upload = (/** @type {File} */ body) =>
    attempt(async () => {
      const { table } = await call("POST /records", { body, patient: true }).catch((refusal) => {
        const phrase = { say: "home.bad_record", name: body.name, cause: refusal.phrase };
        throw refusal.status === 422 ? new Refusal(422, phrase) : refusal;
      });
      goToTable(table);
    });
  return html`<${Bar} />
    <main class="home">
      <div class="hero">
        <h1>${t("home.title")}</h1>
        <p>${t("home.lead")}</p>
        <${Compiling} />
        ${marks().has("deleted") && !mine.me && html`<p class="callout">${t("me.deleted")}</p>`}
      </div>
      <${MyTables} />
      <div class="boxes">${Object.keys(GAMES).map((name) => html`<${Box} name=${name} />`)}</div>
      <div class="home-foot">
        <label class="field"
          ><span>${t("name")}</span>
          <input
            maxlength=${NAME_LIMIT}
            placeholder=${t("guest")}
            value=${preferences.name}
            onInput=${(/** @type {any} */ event) => prefer({ name: event.target.value })}
            onChange=${() => rename(preferences.name).catch(() => {})}
          />
        </label>
        <${Upload} label=${t("home.upload")} accept=".json" onFile=${upload} />
        <${NewClub} />
        <a class="button" href="me">${t(mine.me ? "me" : "home.returning")}</a>
        <p class="aside">${t("home.unofficial")} <a href="docs">${t("home.api")}</a></p>
      </div>
    </main>`;
}

/** A notification names its table by the start of the id. */
function followPush() {
  const start = marks().get("go");
  if (!start || !mine.going) return;
  const known = [...mine.going, ...(mine.open ?? []), ...(mine.past ?? [])];
  const found = known.find(({ table }) => table.startsWith(start));
  mark({ go: null });
  if (found) goToTable(found.table, found.tokens);
}

/** @param {{name: string}} props */
function Box({ name }) {
  const game = GAMES[name];
  const { edition, players, level } = choicesFor(name);
  const counts = upTo(edition.max_players + 1).slice(edition.min_players);
  const newcomer = game.has_first_game && isNewTo(name);
  const invite = async (/** @type {string} */ host) => {
    await attempt(() => rename(host));
    return openTable(name, "human", { auto_start: false });
  };
  const teacher = html`<${Errand}
    look="learn ${newcomer ? "primary big" : ""}"
    run=${() => learn(name)}
  >
    ${t(unfinishedLesson(name) ? "home.learn_on" : newcomer ? "home.learn_first" : "home.learn")}
  <//>`;

  return html`<section class="box ${name}" aria-label=${game.title}>
    <div class="cover scene" aria-hidden="true"><${game.Cover} /></div>
    <div class="box-body">
      <h2>${game.title} <small>${t(`${name}.by`)}</small></h2>
      <p>${t(`${name}.pitch`)}</p>
      ${newcomer && teacher}
      <${EditionChoice}
        game=${name}
        chosen=${edition}
        onPick=${(/** @type {{key: string}} */ { key }) => keepChoices(name, { edition: key })}
      />
      <div class="fields">
        <${Select}
          label=${t("home.level")}
          value=${level}
          options=${game.levels.map((each) => [each, levelName(each)])}
          onPick=${(/** @type {string} */ level) => keepChoices(name, { level })}
        />
        <${Select}
          label=${t("home.players")}
          value=${players}
          options=${counts.map((count) => [count, String(count)])}
          onPick=${(/** @type {string} */ count) => keepChoices(name, { players: Number(count) })}
        />
      </div>
      <p class="aside">${t([`level.${level}.line`].find(hasText) ?? "level.own.line")}</p>
      <${Errand} look="play ${newcomer ? "" : "primary big"}" run=${() => openTable(name, level)}>
        ${t("home.play", { game: game.title })}
      <//>
      <div class="buttons even more">
        ${!newcomer && game.has_first_game && teacher}
        <${Opener} title=${t("home.invite")}>
          ${() =>
            html`<p>${t("home.invite_lead")}</p>
              <${LineForm}
                label=${t("name")}
                action=${t("home.open")}
                look="primary"
                limit=${NAME_LIMIT}
                start=${preferences.name}
                onText=${invite}
              />`}
        <//>
        <a class="button" href="deals/${name}">${t("deal.daily")}</a>
        <${RulesButton} edition=${edition} />
        ${
          game.has_puzzles &&
          html`<a class="button" href="strategy/${name}">${t("strategy")}</a>
            <a class="button" href="puzzles/${name}">${t("puzzles")}</a>`
        }
      </div>
    </div>
  </section>`;
}
