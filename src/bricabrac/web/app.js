import { School } from "./school/page.js";
import { loadArt } from "./shell/art.js";
import { Home } from "./shell/home.js";
import { settle } from "./shell/preferences.js";
import { schoolPlace, tableId } from "./shell/places.js";
import { html, useChanges } from "./shell/ui.js";
import { Invitation } from "./shell/rematches.js";
import { guardTaps } from "./shell/taps.js";
import { Notice } from "./shell/notice.js";
import { TablePage } from "./table/page.js";
import { render } from "./vendor/preact.js";

function App() {
  useChanges();
  const id = tableId();
  const school = schoolPlace();
  const page = id
    ? html`<${TablePage} id=${id} />`
    : school
      ? html`<${School} ...${school} />`
      : html`<${Home} />`;
  return html`${page}<${Invitation} /><${Notice} />`;
}

await Promise.all([settle(), loadArt()]);
guardTaps();
render(html`<${App} />`, /** @type {HTMLElement} */ (document.getElementById("app")));
