// The daily deal, or a challenge: its terms, and afterwards the results.
/** @import {Shapes} from "../types.js" */
import { GAMES } from "../games/index.js";
import { call, useLatest } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Errand } from "../shell/controls.js";
import { nameOfEdition } from "../shell/editions.js";
import { Compiling } from "../shell/compiling.js";
import { enter, mine } from "../shell/player.js";
import { Named } from "../shell/naming.js";
import { botsInWords, titleOf } from "../shell/rows.js";
import { isNewTo, learn, playerName, sitDown } from "../shell/starting.js";
import { Streak, noonOf, useStreak } from "../shell/streak.js";
import { html, useTitle } from "../shell/ui.js";
import { date, list, moment, t } from "../shell/words.js";
import { Results } from "./deal-results.js";

/** @typedef {Shapes["DealPage"]} Page */

/** @param {{id: string}} props */
export function Deal({ id }) {
  const { answer, refusal, renew } = useLatest(
    () => call("GET /deals/{deal}", { at: { deal: id } }),
    [],
  );
  const streak = useStreak();
  const heading = answer?.sender ? t("deal.from", { name: answer.sender }) : t("deal.daily");
  useTitle(`${answer ? `${titleOf(answer.game)} · ` : ""}${heading}`);
  if (!answer) return html`<${Lone} refusal=${refusal?.phrase}><${Compiling} /><//>`;
  /** @type {Page} */
  const page = answer;
  const { game, day } = page;
  const Cover = GAMES[game]?.Cover;
  const leads = day ? ["daily", ...(page.sender ? ["friend"] : [])] : ["challenge"];
  const lead = leads.map((key) => t(`deal.${key}_lead`, { name: page.sender })).join(" ");
  const rivals = list(botsInWords(game, page.levels));
  const isNew = page.is_open && !page.tried && GAMES[game]?.has_first_game && isNewTo(game);
  const terms = html`<section key="terms" class="box">
    ${Cover && html`<div class="cover scene" aria-hidden="true"><${Cover} /></div>`}
    <div class="box-body">
      <h1>${heading} <small>${day && date(noonOf(day))}</small></h1>
      <p><b>${titleOf(game)}</b> · ${nameOfEdition(game, page.edition)} · ${rivals}</p>
      ${isNew && html`<p>${t(`${game}.pitch`)}</p>`}
      ${page.is_open && !page.tried && html`<p>${lead}</p>`}
      <${Play} id=${id} page=${page} />
      ${isNew && html`<${Errand} run=${() => learn(game)}>${t("home.learn_first")}<//>`}
      <p class="aside">
        ${t(page.is_open ? "deal.until" : "deal.closed", { time: moment(1000 * page.until) })}
        ${" "}${page.is_open && t("deal.peek")}
      </p>
    </div>
  </section>`;
  const results = html`<${Results} key="results" page=${page} renew=${renew} />`;
  const days = day && html`<${Streak} key="streak" streak=${streak} />`;
  const hasFinished = page.tried && !page.unfinished;
  return html`<${Bar} />
    <main class="pages ${game}">
      ${hasFinished ? [results, days, terms] : [terms, results, days]}
    </main>`;
}

/** The button that plays a deal. With a friend's link, the link's id is sent. Otherwise the id of
 * the deal on the page is sent, so that the deal stays the same after midnight.
 * @param {{id: string, page: Page}} props */
function Play({ id, page: { deal, game, day, sender, is_open: isOpen, tried, unfinished } }) {
  const play = () =>
    sitDown(async () => {
      if (!mine.me && navigator.cookieEnabled) await enter();
      return call("POST /deals/{deal}/tables", {
        at: { deal: sender ? id : deal },
        body: { name: playerName() },
        patient: true,
      });
    });
  if (unfinished) return html`<${Errand} look="primary big" run=${play}>${t("deal.go_on")}<//>`;
  if (!isOpen)
    return day && html`<a class="button primary" href="deals/${game}">${t("deal.today")}</a>`;
  const title = t(tried ? "deal.again" : "deal.play");
  return html`<${Named}
    key=${tried}
    title=${title}
    look=${tried ? "" : "primary big"}
    run=${play}
  />`;
}
