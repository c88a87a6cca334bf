// A game on the home page.
import { GAMES } from "../games/index.js";
import { RulesButton } from "./bar.js";
import { Faces, nextRung } from "./climbing.js";
import { Errand, Opener, Select } from "./controls.js";
import { EditionChoice, shortName } from "./editions.js";
import { NameForm } from "./naming.js";
import { RivalCards, botsFor, rivalOf } from "./rivals.js";
import { botsInWords } from "./rows.js";
import {
  choicesFor,
  isNewTo,
  keepChoices,
  learn,
  openTable,
  unfinishedLesson,
} from "./starting.js";
import { Icon, classes, html, upTo } from "./ui.js";
import { hasText, isolate, levelName, t } from "./words.js";

/** @param {{name: string, hasDoneDeal?: boolean}} props */
export function GameBox({ name, hasDoneDeal }) {
  const game = GAMES[name];
  const { edition, players, level } = choicesFor(name);
  const newcomer = game.has_first_game && isNewTo(name);
  const lesson = unfinishedLesson(name) ? "learn_on" : newcomer ? "learn_first" : "learn";
  const teacher = html`<${Errand}
    look="learn ${newcomer ? "primary big" : ""}"
    run=${() => learn(name)}
  >
    ${t(`home.${lesson}`)}
  <//>`;
  const deal = html`<a
    class=${classes("button daily", hasDoneDeal && "ticked")}
    href="deals/${name}"
    aria-label=${t(hasDoneDeal ? "deal.done" : "deal.daily")}
    >${t("deal.daily")}</a
  >`;
  const [bots] = botsInWords(name, Array(players - 1).fill(level));
  const summary = `${isolate(shortName(edition))} · ${bots}`;
  const invite = () => openTable(name, "human", { auto_start: false });

  return html`<section class="box ${name}" aria-label=${game.title}>
    <div class="cover scene" aria-hidden="true"><${game.Cover} /></div>
    <div class="box-body">
      <h2>${game.title} <small>${t(`${name}.by`)}</small></h2>
      <p class="pitch">${t(`${name}.pitch`)}</p>
      ${!newcomer && game.rungs.length > 0 && html`<${NextStep} game=${name} />`}
      <div class="buttons even main">
        ${newcomer && teacher}
        <${Errand} look="play ${newcomer ? "" : "primary big"}" run=${() => openTable(name, level)}>
          ${newcomer ? t("home.play_now") : t("home.play", { game: game.title })}
        <//>
        ${!newcomer && deal}
      </div>
      <div class="buttons minor">
        <${Opener}
          title="${t("home.setup")}: ${summary}"
          heading=${t("home.setup")}
          look="setup"
          face=${html`<span>${summary}</span><${Icon} name="pen" />`}
        >
          ${(/** @type {() => void} */ close) => html`<${Setup} name=${name} close=${close} />`}
        <//>
        <${Opener} title=${t("home.invite")}>
          ${() =>
            html`<p>${t("home.invite_lead")}</p>
              <${NameForm} action=${t("home.open")} run=${invite} />`}
        <//>
      </div>
      <div class="buttons minor">
        ${newcomer ? deal : game.has_first_game && teacher}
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

/** The player's next table on the ladder. @param {{game: string}} props */
function NextStep({ game }) {
  const [n, all] = [nextRung(game), GAMES[game].rungs.length];
  return html`<a class="button next-step" href="ladder/${game}">
    ${n ? t("ladder.at", { n, all }) : t("ladder.done")}<${Faces} game=${game} rung=${n ?? all} />
  </a>`;
}

/** The `random` level is for testing, so it is listed only if it is already chosen.
 * @param {{name: string, close: () => void}} props */
function Setup({ name, close }) {
  const { edition, players, level } = choicesFor(name);
  const counts = upTo(edition.max_players + 1).slice(edition.min_players);
  const levels = GAMES[name].levels.filter((each) => each !== "random" || each === level);
  const rivals = botsFor(name, level, players - 1).flatMap((bot) => rivalOf(name, bot) ?? []);
  return html`<div class="fields">
      <${Select}
        label=${t("home.level")}
        value=${level}
        options=${levels.map((each) => [each, levelName(each)])}
        onPick=${(/** @type {string} */ level) => keepChoices(name, { level })}
      />
      <${Select}
        label=${t("home.players")}
        value=${players}
        options=${counts.map((count) => [count, String(count)])}
        onPick=${(/** @type {string} */ count) => keepChoices(name, { players: Number(count) })}
      />
    </div>
    ${
      rivals.length
        ? html`<${RivalCards} game=${name} rivals=${rivals} />`
        : html`<p class="aside">${t([`level.${level}.line`].find(hasText) ?? "level.own.line")}</p>`
    }
    <${EditionChoice}
      game=${name}
      chosen=${edition}
      withoutEditor=${isNewTo(name)}
      onPick=${(/** @type {{key: string}} */ { key }) => keepChoices(name, { edition: key })}
    />
    <button class="primary" onClick=${close}>${t("editor.done")}</button>`;
}
