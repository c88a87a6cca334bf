/** @import {State} from "../types.js" */
import { GAMES } from "../games/index.js";
import { Study } from "../study/study.js";
import { Bar } from "../shell/bar.js";
import { Compiling } from "../shell/home.js";
import { LISTING } from "../shell/listing.js";
import { dropToken, notePlace, placeAt } from "../shell/memory.js";
import { notify } from "../shell/notice.js";
import { claimSeats, marks } from "../shell/places.js";
import { noteRematch } from "../shell/rematches.js";
import { html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useEffect } from "../vendor/hooks.js";
import { Feed } from "./feed.js";
import { Playing } from "./playing.js";
import { WaitingRoom } from "./waiting-room.js";

/** @type {Map<string | null, Feed>} */
const open = new Map();

/** A feed for each seat that this browser holds, or else a spectator's. @param {string} id */
function feedsAt(id) {
  claimSeats(id);
  for (const [token, feed] of open) {
    if (token && feed.refusal?.say === "error.bad_token") {
      open.delete(token);
      dropToken(id, token);
      notify({ say: "seat.lost" });
    }
  }
  const held = marks().has("watch") ? [] : placeAt(id).tokens;
  const tokens = held.length ? held : [null];
  for (const [token, feed] of open) {
    if (tokens.some((wanted) => wanted === token)) continue;
    feed.socket.close();
    open.delete(token);
  }
  for (const token of tokens) if (!open.has(token)) open.set(token, new Feed(id, token));
  return [...open.values()];
}

/** What the other pages need to know of this table. @param {State} state @param {number} held */
function notePlaceOf(state, held) {
  if (state.seat === null && state.status !== "over") return;
  const people = state.seats.filter((seat) => !seat.bot).length;
  if (state.seat !== null) noteRematch(state);
  notePlace(state.table, {
    game: state.game,
    learning: state.first_game && state.status !== "over",
    together: state.seat !== null && people > held && !state.rematch,
    over: state.status === "over",
    invited: false,
    shelved: false,
  });
}

/** @param {{id: string}} props */
export function TablePage({ id }) {
  const all = feedsAt(id);
  const feeds = all.filter((feed) => feed.shown);
  const state = feeds[0]?.shown;
  const seated = state && state.seat !== null;
  useEffect(() => {
    if (state) notePlaceOf(state, all.length);
    if (all[0].refusal?.say === "error.no_table" && placeAt(id).learning)
      notePlace(id, { learning: false });
  }, [state?.status, state?.rematch, seated, all[0].refusal]);

  const noPage = state && !GAMES[state.game] && { say: "no_page", game: LISTING[state.game].title };
  if (!state || all[0].refusedForGood || noPage) {
    const refusal = noPage || all[0].refusal;
    return html`<${Bar} />
      <main class="lone panel">
        <h1>${refusal ? say(refusal) : t("connecting")}</h1>
        ${refusal ? html`<a class="button" href="./">${t("bar.home")}</a>` : html`<${Compiling} />`}
      </main>`;
  }
  const started = feeds.filter((feed) => feed.shown?.view);
  const studying = state.status === "over" && (marks().has("line") || state.view.phase !== "over");
  const screen = !state.view
    ? html`<${WaitingRoom} feeds=${feeds} state=${state} />`
    : studying
      ? html`<${Study} feed=${feeds[0]} state=${state} />`
      : html`<${Playing} feeds=${started} several=${all.length > 1} />`;
  return html`${screen}
    <div role="status">
      ${all.some((feed) => !feed.socket.online) && html`<p class="offline">${t("offline")}</p>`}
    </div>`;
}
