import { GAMES } from "../games/index.js";
import { useEffect } from "../vendor/hooks.js";
import { Refusal, call } from "./api.js";
import { Bar } from "./bar.js";
import { CodeForm } from "./codes.js";
import { Compiling } from "./compiling.js";
import { Upload } from "./controls.js";
import { GameBox } from "./game-box.js";
import { BringGames } from "./installing.js";
import { DueTables, MyTables } from "./my-tables.js";
import { NewClub } from "./new-club.js";
import { mark, marks } from "./places.js";
import { mine, rename } from "./player.js";
import { prefer, preferences } from "./preferences.js";
import { goToTable } from "./seats.js";
import { NAME_LIMIT } from "./starting.js";
import { Streak, useStreak } from "./streak.js";
import { attempt } from "./toast.js";
import { classes, html, useTitle } from "./ui.js";
import { t } from "./words.js";

export function Home() {
  useTitle("Bricabrac");
  useEffect(followPush, [mine.going]);
  const streak = useStreak();
  const upload = (/** @type {File} */ body) =>
    attempt(async () => {
      const { table } = await call("POST /records", { body, patient: true }).catch((refusal) => {
        const phrase = { say: "home.bad_record", name: body.name, cause: refusal.phrase };
        throw refusal.status === 422 ? new Refusal(422, phrase) : refusal;
      });
      goToTable(table);
    });
  const regular = [mine.going, mine.past, mine.clubs].some((list) => list?.length);
  const games = Object.values(GAMES);
  const box = (/** @type {{name: string}} */ { name }) =>
    html`<${GameBox} name=${name} hasDoneDeal=${streak?.week.at(-1)?.games.includes(name)} />`;
  return html`<${Bar}><${CodeForm} /><//>
    <main class=${classes("home", regular && "regular")}>
      <div class=${regular ? "unseen" : "hero"}>
        <h1>${t("home.title")}</h1>
        <p>${t("home.lead")}</p>
      </div>
      <${Compiling} /><${BringGames} />
      ${marks().has("deleted") && !mine.me && html`<p class="callout">${t("me.deleted")}</p>`}
      <${DueTables} />
      <div class="boxes">${games.map(box)}</div>
      <${Streak} streak=${streak} />
      <${MyTables} />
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
        <${Upload} label=${t("home.upload")} onFile=${upload} />
        ${(!regular || Boolean(mine.clubs?.length)) && html`<${NewClub} />`}
        <a class="button" href="me">${t(mine.me ? "me" : "home.returning")}</a>
        <p class="aside">${t("home.unofficial")}</p>
        <p class="aside for-makers">
          ${games.map(
            ({ name, title }) =>
              html`<a href="editions/${name}">${t("home.house_rules", { game: title })}</a>`,
          )}
          <a href="docs">${t("home.api")}</a>
        </p>
      </div>
    </main>`;
}

/** Goes to the table that a notification named by the start of its id. */
function followPush() {
  const start = marks().get("go");
  if (!start || !mine.going) return;
  const known = [...mine.going, ...(mine.open ?? []), ...(mine.past ?? [])];
  const found = known.find(({ table }) => table.startsWith(start));
  mark({ go: null });
  if (found) goToTable(found.table, found.tokens);
}
