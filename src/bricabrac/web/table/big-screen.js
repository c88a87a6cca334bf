// The screen that everyone looks at: how it gets to a table, and what it shows while people gather.
/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { useAbout } from "../shell/api.js";
import { Bar } from "../shell/bar.js";
import { Code } from "../shell/codes.js";
import { Errand, Fold, Qr, Share } from "../shell/controls.js";
import { isLoopback, linkTo, screenKey } from "../shell/places.js";
import { mine } from "../shell/player.js";
import { html, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";
import { Scores, useEvening } from "./evening.js";

/** @typedef {{feed: Feed, state: State}} Props */

/** @param {Props} props */
export const BigScreen = (props) =>
  !screenKey() && html`<${Fold} title=${t("screen")}>${() => html`<${Ways} ...${props} />`}<//>`;

/** @param {Props} props */
function Ways({ feed, state: { table, club } }) {
  const about = useAbout();
  const [code, setCode] = useState("");
  const ask = async () => setCode((await feed.ask("POST /screen"))?.code ?? "");
  const url = linkTo(`t/${table}#watch`, about?.shared_url);
  return html`<div class="stack">
    <p>${t("screen.lead")}</p>
    ${
      code
        ? html`<${Code} lead="screen.type" code=${code} shared=${about?.shared_url} />`
        : mine.me && html`<${Errand} run=${ask}>${t("screen.get")}<//>`
    }
    ${about && !club && !about.closed && html`<${Share} url=${url} label=${t("screen.link")} />`}
  </div>`;
}

/** The waiting room in large type, for a big screen. @param {Props} props */
export function Gathering({ feed, state }) {
  const { title, Cover } = GAMES[state.game];
  const evening = useEvening(feed, state);
  const hasRoom = state.players.includes(null);
  useTitle(`${title} · ${t("mine.waiting")}`);
  const sit = html`<a class="button" href="t/${state.table}">${t("room.join")}</a>`;
  /** @param {string | null} name @param {number} seat */
  const place = (name, seat) =>
    html`<li class="seat-${seat} ${name ? "taken" : ""}">
      <span class="disc" aria-hidden="true">${seat + 1}</span>
      <bdi class="who">${name ?? t("room.open")}</bdi>
    </li>`;
  return html`<${Bar} edition=${state.edition} />
    <main class="gathering ${state.game}">
      <section class="panel calling">
        <h2>${hasRoom ? t("screen.gather", { game: title }) : t("room.full")}</h2>
        ${evening && html`<${Call} feed=${feed} evening=${evening} />`}
      </section>
      <section class="box">
        <div class="cover scene" aria-hidden="true"><${Cover} /></div>
        <div class="box-body">
          <h2>${t("room.seats")}</h2>
          <ol class="places">
            ${state.players.map(place)}
          </ol>
          ${Boolean(evening?.games) && html`<${Scores} evening=${evening} />`}
          ${hasRoom && (!screenKey() || mine.me) && sit}
        </div>
      </section>
    </main>`;
}

/** The table's QR code and its five-letter code.
 * @param {{feed: Feed, evening: Shapes["Evening"]}} props */
function Call({ feed, evening: { code, shared_url: shared, is_for: whom } }) {
  const ask = (/** @type {{text: string}} */ body) => feed.call("POST /qr", { body });
  const note = isLoopback() && !shared ? "room.loopback" : whom !== "all" && `screen.for_${whom}`;
  return html`<${Qr} url=${linkTo(`t/${feed.id}`, shared)} ask=${ask} />
    ${code && html`<${Code} lead="code.lead" code=${code} shared=${shared} />`}
    ${note && html`<p>${t(note)}</p>`}`;
}
