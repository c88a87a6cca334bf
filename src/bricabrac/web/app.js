import { Learn } from "./learn/page.js";
import { loadArt } from "./shell/art.js";
import { Invitation, Upgrade } from "./shell/banners.js";
import { Lone } from "./shell/bar.js";
import { CodeForm } from "./shell/codes.js";
import { Home } from "./shell/home.js";
import { Toast } from "./shell/toast.js";
import { playersPlace, learnPlace, tableId } from "./shell/places.js";
import { arrive, mine } from "./shell/player.js";
import { settle } from "./shell/preferences.js";
import { renewPush } from "./shell/push.js";
import { claimSeats } from "./shell/seats.js";
import { stockShelf } from "./shell/shelf.js";
import { guardTaps } from "./shell/taps.js";
import { html, sleep, useChanges } from "./shell/ui.js";
import { TablePage } from "./table/page.js";
import { render } from "./vendor/preact.js";

const SECONDS_FOR_ARRIVING = 2; // after that, the page is shown without the player's tables
const [id, learn, about] = [tableId(), learnPlace(), playersPlace()];
const isHome = !(id || learn || about);
if (id) claimSeats(id);
const arriving = arrive();
arriving.then(renewPush).catch(() => {});
const [players] = await Promise.all([
  about && import("./players/pages.js"),
  settle(),
  loadArt(),
  document.fonts.load("700 1em Fraunces").catch(() => {}), // names are measured in this font
  Promise.race([
    arriving.then(() => (isHome && !mine.shut_out ? stockShelf() : undefined)),
    sleep(SECONDS_FOR_ARRIVING),
  ]),
]);

function Page() {
  if (id) return html`<${TablePage} id=${id} />`;
  if (players) return html`<${players.Page} ...${about} />`;
  if (mine.shut_out) return html`<${Lone} refusal=${{ say: "error.closed" }}><${CodeForm} /><//>`;
  return learn ? html`<${Learn} ...${learn} />` : html`<${Home} />`;
}

function App() {
  useChanges();
  return html`<${Page} /><${Invitation} /><${Upgrade} /><${Toast} />`;
}

navigator.serviceWorker?.register("sw.js").catch(() => {}); // a browser may forbid it
guardTaps();
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
