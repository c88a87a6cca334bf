/** @import {State} from "../types.js" */
import { useEffect, useState } from "../vendor/hooks.js";
import { call } from "./api.js";
import { LISTING } from "./listing.js";
import { myTables, notePlace, placeAt } from "./memory.js";
import { noteRematch } from "./rematches.js";
import { Icon, changed, classes, html } from "./ui.js";
import { date, isolate, list, t } from "./words.js";

const AT_FIRST = 2; // and all that are not finished, up to MORE
const MORE = 8;
const REFRESH = 10_000;

export function MyTables() {
  const [more, setMore] = useState(0);
  const all = myTables();
  const listed = all.filter((id) => !placeAt(id).shelved);
  const going = listed.filter((id) => !placeAt(id).over);
  const ids = [...new Set([...going, ...listed])];
  const shown = Math.max(AT_FIRST, Math.min(going.length, MORE)) + more;
  const shelved = all.filter((id) => placeAt(id).shelved);
  if (!all.length) return null;
  const restore = () => shelved.forEach((id) => shelve(id, false));
  return html`<section class="panel my-tables">
    <h2>${t("mine")}</h2>
    <ul>
      ${ids.slice(0, shown).map((id) => html`<${Row} key=${id} id=${id} />`)}
    </ul>
    ${
      ids.length > shown &&
      html`<button onClick=${() => setMore(more + MORE)}>${t("mine.more")}</button>`
    }
    ${
      shelved.length > 0 &&
      html`<button class="plain" onClick=${restore}>
        ${t("mine.restore", { n: shelved.length })}
      </button>`
    }
  </section>`;
}

/** @param {string} id @param {boolean} shelved */
function shelve(id, shelved) {
  notePlace(id, { shelved, at: placeAt(id).at });
  changed();
}

/** @param {{id: string}} props */
function Row({ id }) {
  const { game, tokens, at } = placeAt(id);
  const [states, setStates] = useState(/** @type {State[] | null} */ (null));
  useEffect(() => {
    const look = async () => {
      const asked = (tokens.length ? tokens : [null]).map((token) =>
        call("GET", `tables/${id}?glance=true`, { token }).catch(() => null),
      );
      const found = (await Promise.all(asked)).filter(Boolean);
      setStates(found);
      if (found[0]) noteRematch(found[0]);
      if (found[0]?.status !== "over") return;
      clearInterval(timer);
      notePlace(id, { over: true, at: placeAt(id).at });
    };
    const timer = setInterval(look, REFRESH);
    addEventListener("pageshow", look);
    look();
    return () => {
      clearInterval(timer);
      removeEventListener("pageshow", look);
    };
  }, []);
  const state = states?.[0];
  const mine = states?.some(({ view, status }) => status === "playing" && view.legal_moves.length);
  const names = state?.players.flatMap((name) => (name ? isolate(name) : []));
  return html`<li>
    <a href="t/${id}">
      <b>${LISTING[game]?.title ?? game}</b>
      <span class="who">${names && `${list(names)} · `}${date(at)}</span>
      ${
        states &&
        html`<span class=${classes("tag", mine && "urgent")}>${statusOf(state, mine)}</span>`
      }
    </a>
    ${
      states &&
      state?.status !== "playing" &&
      html`<button class="plain" aria-label=${t("mine.forget")} onClick=${() => shelve(id, true)}>
        <${Icon} name="close" />
      </button>`
    }
  </li>`;
}

/** @param {State | undefined} state @param {boolean | undefined} mine */
function statusOf(state, mine) {
  if (!state) return t("mine.missing");
  if (mine) return t("your_turn");
  if (state.status === "playing")
    return t("waiting_for", { seats: state.view.to_move }, state.players);
  return t(`mine.${state.status}`);
}
