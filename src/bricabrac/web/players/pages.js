// These pages are loaded only at their own addresses, which keeps the first load small.
import { EditionPage } from "../editor/page.js";
import { Lone } from "../shell/bar.js";
import { hasArrived } from "../shell/player.js";
import { html } from "../shell/ui.js";
import { Account } from "./account.js";
import { Club } from "./club.js";
import { Deal } from "./deal.js";
import { History } from "./history.js";
import { Join } from "./join.js";
import { Ladder } from "./ladder.js";

const PAGES = {
  me: Account,
  history: History,
  join: Join,
  clubs: Club,
  deals: Deal,
  ladder: Ladder,
  editions: EditionPage,
};

/** @param {{part: keyof PAGES, id?: string}} props */
export const Page = ({ part, id }) => html`<${hasArrived ? PAGES[part] : Lone} id=${id} />`;
