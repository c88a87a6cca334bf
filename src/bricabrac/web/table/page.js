/** @import {Phrase, State} from "../types.js" */
import { GAMES } from "../games/index.js";
import { Study } from "../study/study.js";
import { Lone } from "../shell/bar.js";
import { Compiling } from "../shell/compiling.js";
import { LISTING } from "../shell/listing.js";
import { notePlace } from "../shell/memory.js";
import { notify } from "../shell/toast.js";
import { marks, screenKey } from "../shell/places.js";
import { hasArrived } from "../shell/player.js";
import { claimSeats, dropToken, tokensAt } from "../shell/seats.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useEffect } from "../vendor/hooks.js";
import { Gathering } from "./big-screen.js";
import { useWakeLock } from "./company.js";
import { Feed } from "./feed.js";
import { Playing } from "./playing.js";
import { Offer, Unkept } from "./private-link.js";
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
      if (!feed.isLeaving) notify({ say: "seat.lost" });
    }
  }
  const held = marks().has("watch") ? [] : tokensAt(id);
  const tokens = held.length ? held : [null];
  for (const [token, feed] of open) {
    if (tokens.some((wanted) => wanted === token)) continue;
    feed.socket.close();
    open.delete(token);
  }
  for (const token of tokens) if (!open.has(token)) open.set(token, new Feed(id, token));
  for (const feed of open.values()) feed.isShared ||= open.size > 1;
  return [...open.values()];
}

/** Remembers what the other pages need to know of this table. @param {State} state */
function notePlaceOf({ table, game, seat, status, first_game: isLesson, club, deal }) {
  const watched = seat === null;
  if (watched && (status !== "over" || club || deal || screenKey())) return;
  notePlace(table, { game, watched, learning: isLesson && status !== "over" });
}

/** @param {{id: string}} props */
export function TablePage({ id }) {
  return hasArrived ? html`<${Table} id=${id} />` : html`<${Lone} />`;
}

/** @param {{id: string}} props */
function Table({ id }) {
  const all = feedsAt(id);
  const feeds = all.filter((feed) => feed.shown);
  const state = feeds[0]?.shown;
  const seated = state && state.seat !== null;
  useEffect(() => void (state && notePlaceOf(state)), [state?.status, seated]);
  useWakeLock(state);

  const noPage = state && !GAMES[state.game] && { say: "no_page", game: LISTING[state.game].title };
  if (!state || all[0].refusedForGood || noPage) {
    const isScreenOver = screenKey() && all[0].refusedForGood;
    /** @type {Phrase | null} */
    const refusal = noPage || (isScreenOver ? { say: "error.screen_over" } : all[0].refusal);
    const deal = refusal?.deal;
    return html`<${Lone} refusal=${refusal}>
      ${deal && html`<a class="button primary" href="deals/${deal}">${t("deal.go")}</a>`}
      ${!refusal && html`<${Compiling} />`}
    <//>`;
  }
  const started = feeds.filter((feed) => feed.shown?.view);
  const hasEnding = state.view?.phase === "over" || (state.places && !state.first_game);
  const studying = state.status === "over" && (marks().has("line") || !hasEnding);
  const Room = marks().has("watch") ? Gathering : WaitingRoom;
  const screen = !state.view
    ? html`<${Room} feeds=${feeds} feed=${feeds[0]} state=${state} />`
    : studying
      ? html`<${Study} feed=${feeds[0]} state=${state} />`
      : html`<${Playing} feeds=${started} />`;
  return html`<div role="status">
      ${all.some((feed) => !feed.socket.online) && html`<p class="offline">${t("offline")}</p>`}
    </div>
    ${screen}
    <${Unkept} feeds=${feeds} state=${state} />
    <${Offer} feeds=${feeds} state=${state} />`;
}
