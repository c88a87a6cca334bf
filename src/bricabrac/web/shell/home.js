/** @import {Edition} from "../types.js" */
import { GAMES } from "../games/index.js";
import { useEffect, useState } from "../vendor/hooks.js";
import { call, useAbout } from "./api.js";
import { Bar, RulesButton, editionName } from "./bar.js";
import { LineForm, Opener, Select, Upload } from "./controls.js";
import { MyTables } from "./my-tables.js";
import { attempt } from "./notice.js";
import { goToTable } from "./places.js";
import { prefer, preferences } from "./preferences.js";
import { html, sleep, upTo, useTitle } from "./ui.js";
import { t } from "./words.js";

export const NAME_LIMIT = 40;

export function Home() {
  const about = useAbout();
  useTitle("Bricabrac");
  const upload = (/** @type {File} */ body) =>
    attempt(async () =>
      goToTable((await call("POST", "records", { body, patient: true })).table, "", []),
    );
  const box = (/** @type {string} */ name) =>
    html`<${Box} name=${name} editions=${about?.editions[name]} />`;
  return html`<${Bar} />
    <main class="home">
      <div class="hero">
        <h1>${t("home.title")}</h1>
        <p>${t("home.lead")}</p>
        <${Compiling} />
      </div>
      <div class="boxes">${about && Object.keys(GAMES).map(box)}</div>
      <${MyTables} />
      <div class="home-foot">
        <label class="field"
          ><span>${t("name")}</span>
          <input
            maxlength=${NAME_LIMIT}
            placeholder=${t("guest")}
            value=${preferences.name}
            onInput=${(/** @type {any} */ event) => prefer({ name: event.target.value })}
          />
        </label>
        <${Upload} label=${t("home.upload")} accept=".json" onFile=${upload} />
        <p class="aside">${t("home.unofficial")} <a href="docs">${t("home.api")}</a></p>
      </div>
    </main>`;
}

/** The wanted level, if the game has it. @param {{levels: string[]}} game @param {string} wanted */
export const levelOf = ({ levels }, wanted) => (levels.includes(wanted) ? wanted : levels[0]);

export const playerName = () => preferences.name.trim() || t("guest");

/** @param {{name: string, editions: Edition[]}} props */
function Box({ name, editions }) {
  const game = GAMES[name];
  const players = Math.min(Math.max(4, editions[0].min_players), editions[0].max_players);
  const first = { level: levelOf(game, "normal"), players: String(players), edition: "0" };
  const [choice, setChoice] = useState(first);
  const [busy, setBusy] = useState(false);
  const edition = editions[Number(choice.edition)];
  const counts = upTo(edition.max_players + 1).slice(edition.min_players);

  /** @param {string} rival @param {object} more */
  const open = async (rival, more = {}) => {
    const seats = ["human", ...Array(Number(choice.players) - 1).fill(rival)];
    const body = {
      game: name,
      name: playerName(),
      seats,
      edition: edition.name,
      auto_forced: true,
      ...more,
    };
    setBusy(true);
    const seated = await attempt(() => call("POST", "tables", { body, patient: true }));
    if (seated) goToTable(seated.table, name, [seated.token]);
    setBusy(false);
  };
  const learn = () => {
    const rival = levelOf(game, "easy");
    open(rival, { seats: ["human", rival, rival], edition: game.shortEdition, guided: true });
  };
  const invite = async (/** @type {string} */ host, /** @type {() => void} */ close) => {
    await prefer({ name: host });
    close();
    await open("human", { auto_start: false });
  };
  /** @param {keyof typeof choice} key @param {[unknown, string][]} options */
  const select = (key, options) =>
    html`<${Select}
      label=${t(`home.${key}`)}
      value=${choice[key]}
      options=${options}
      onPick=${(/** @type {string} */ value) => setChoice({ ...choice, [key]: value })}
    />`;

  return html`<section class="box ${name}" aria-label=${game.title}>
    <div class="cover scene" aria-hidden="true"><${game.Cover} /></div>
    <div class="box-body">
      <h2>${game.title} <small>${t(`${name}.by`)}</small></h2>
      <p>${t(`${name}.pitch`)}</p>
      <div class="fields">
        ${select(
          "level",
          game.levels.map((level) => [level, t(`level.${level}`)]),
        )}
        ${select(
          "players",
          counts.map((count) => [count, String(count)]),
        )}
        ${select(
          "edition",
          editions.map((each, place) => [place, editionName(each)]),
        )}
      </div>
      <button class="primary big" disabled=${busy} onClick=${() => open(choice.level)}>
        ${t("home.play", { game: game.title })}
      </button>
      <div class="buttons even">
        <button disabled=${busy} onClick=${learn}>${t("home.learn")}</button>
        <${Opener} title=${t("home.invite")}>
          ${(/** @type {() => void} */ close) =>
            html`<p>${t("home.invite_lead")}</p>
              <${LineForm}
                label=${t("name")}
                action=${t("home.open")}
                look="primary"
                limit=${NAME_LIMIT}
                start=${preferences.name}
                onText=${(/** @type {string} */ host) => invite(host, close)}
              />`}
        <//>
        <${RulesButton} edition=${edition} />
      </div>
    </div>
  </section>`;
}

export function Compiling() {
  const [compiling, setCompiling] = useState(false);
  useEffect(() => {
    (async () => {
      while ((await call("GET", "health").catch(() => ({}))).status === "compiling") {
        setCompiling(true);
        await sleep(1);
      }
      setCompiling(false);
    })();
  }, []);
  return html`<p role="status" class=${compiling ? "lesson" : "unseen"}>
    ${compiling && t("home.compiling")}
  </p>`;
}
