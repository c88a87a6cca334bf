/** @import {Edition, Markup, Phrase} from "../types.js" */
import { GAMES } from "../games/index.js";
import { Opener, Select } from "./controls.js";
import { AboutEdition, editionName, isBuiltIn } from "./editions.js";
import { Install } from "./installing.js";
import { NextTable } from "./rows.js";
import { mine } from "./player.js";
import { LANGUAGES, SPEEDS, prefer, preferences } from "./preferences.js";
import { NotifySwitch } from "./push.js";
import { Icon, addressOf, html } from "./ui.js";
import { hush } from "./sound.js";
import { say, t } from "./words.js";

const FOR_SOME = ["error.no_table", "error.no_club", "error.no_deal", "error.closed"];

/** The top of every screen. `menu` adds to the menu, and children replace the game's title. `label`
 * names a page that is not a table.
 * @param {{edition?: Edition, label?: string, isLesson?: boolean,
 *   menu?: (close: () => void) => Markup, children?: Markup}} props */
export function Bar({ edition, label, isLesson, menu, children }) {
  const title =
    edition &&
    html`<h1 class=${children && "unseen"}>
      ${GAMES[edition.game].title}
      <small>${isLesson ? t("lesson.title") : (label ?? editionName(edition))}</small>
    </h1>`;
  const marked = children && edition && !isLesson && !isBuiltIn(edition);
  const face = children ? html`<${Icon} name="book" />` : undefined;
  return html`<header class="bar">
    <a class="brand" href="./" aria-label=${t("bar.home")}
      ><img src=${addressOf("icon.svg")} alt="" /><span>Bricabrac</span></a
    >
    ${title} ${children} ${edition && !label && html`<${Mute} />`}
    ${
      edition &&
      html`<${RulesButton} edition=${edition} look="plain" face=${face} isLesson=${isLesson} />`
    }
    ${marked && html`<span class="tag urgent house" aria-hidden="true">${t("edition.mark")}</span>`}
    <${Opener} title=${t("bar.menu")} look="plain" face=${html`<${Icon} name="menu" />`}>
      ${(/** @type {() => void} */ close) => html`<${Preferences} />${menu?.(close)}<${Ways} />`}
    <//>
  </header>`;
}

function Mute() {
  const flip = () => {
    hush();
    prefer({ sound: !preferences.sound });
  };
  return html`<button
    class="plain repeats"
    aria-label=${t("sound")}
    aria-pressed=${preferences.sound}
    onClick=${flip}
  >
    <${Icon} name=${preferences.sound ? "sound" : "mute"} />
  </button>`;
}

/** A first game (`isLesson`) has its own edition only to be short, so that edition is not
 * described.
 * @param {{edition: Edition, look?: string, face?: Markup, isLesson?: boolean}} props */
export function RulesButton({ edition, look, face, isLesson }) {
  return html`<${Opener} title=${t("rules")} look=${look} face=${face}>
    ${() =>
      html`<div class="rules">
        ${!isLesson && html`<${AboutEdition} edition=${edition} />`}
        <${GAMES[edition.game].Rules} edition=${edition} />
        <p class="aside">${isLesson && t("rules.lesson")} ${t("rules.unofficial")}</p>
      </div>`}
  <//>`;
}

function Ways() {
  return html`<nav class="buttons even" aria-label=${t("bar.ways")}>
    <${NextTable} />
    <a class="button" href="history">${t("history")}</a>
    <a class="button" href="me">${t("me")}</a>
    <${Install} />
  </nav>`;
}

/** A page that is still loading, or that shows only a refusal.
 * @param {{refusal?: Phrase | null, children?: Markup}} props */
export function Lone({ refusal, children }) {
  const hasHome = refusal && refusal.say !== "error.closed";
  const mayBeKnown = (!mine.me || mine.shut_out) && FOR_SOME.includes(refusal?.say ?? "");
  return html`<${Bar} />
    <main class="lone panel">
      <h1>${refusal ? say(refusal) : t("connecting")}</h1>
      ${children} ${mayBeKnown && html`<a class="button" href="me">${t("home.returning")}</a>`}
      ${hasHome && html`<a class="button" href="./">${t("bar.home")}</a>`}
    </main>`;
}

function Preferences() {
  /** @param {"language" | "theme" | "speed"} key @param {[string, string][]} options */
  const select = (key, options) =>
    html`<${Select}
      label=${t(`menu.${key}`)}
      value=${preferences[key]}
      options=${options}
      onPick=${(/** @type {string} */ value) => prefer({ [key]: value })}
    />`;
  return html`<div class="fields">
      ${select("language", Object.entries(LANGUAGES))}
      ${select(
        "theme",
        ["auto", "light", "dark"].map((theme) => [theme, t(`theme.${theme}`)]),
      )}
      ${select(
        "speed",
        Object.keys(SPEEDS).map((speed) => [speed, t(`speed.${speed}`)]),
      )}
    </div>
    <${NotifySwitch} />`;
}
