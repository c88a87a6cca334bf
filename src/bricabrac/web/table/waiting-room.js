/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { GAMES } from "../games/index.js";
import { call, randomKey } from "../shell/api.js";
import { Bar } from "../shell/bar.js";
import { AskFirst, LineForm, Select } from "../shell/controls.js";
import { notePlace, placeAt } from "../shell/memory.js";
import { attempt } from "../shell/toast.js";
import { mark } from "../shell/places.js";
import { becomePlayer, rename } from "../shell/player.js";
import { preferences } from "../shell/preferences.js";
import { Face, botsFor, rivalOf } from "../shell/rivals.js";
import { keepTokens, tokensAt } from "../shell/seats.js";
import { NAME_LIMIT } from "../shell/starting.js";
import { secondsUntil } from "../shell/time.js";
import { Icon, changed, html, useEverySecond, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { Chronicle } from "./chronicle.js";
import { ClubButton } from "./club.js";
import { HouseRules } from "./house-rules.js";
import { Inviting } from "./inviting.js";
import { WayToSeat } from "./own-seat.js";
import { botName } from "./parts.js";

/** The seat's key is stored first, so that a retry after a lost answer takes no second seat.
 * @param {string} id @param {string} name */
async function join(id, name) {
  const key = placeAt(id).key || randomKey();
  notePlace(id, { key });
  const seated = await attempt(async () => {
    if (!tokensAt(id).length) await rename(name);
    await becomePlayer();
    return call("POST /tables/{table}/join", { at: { table: id }, body: { name, key } });
  });
  if (!seated) return false;
  keepTokens(id, [seated.token]);
  notePlace(id, { key: "" });
  changed();
  return true;
}

/** @param {{feeds: Feed[], state: State}} props */
export function WaitingRoom({ feeds, state }) {
  const game = GAMES[state.game];
  const mine = feeds.map((feed) => feed.shown?.seat);
  const host = feeds[mine.findIndex((seat) => typeof seat === "number" && state.seats[seat]?.host)];
  const seated = state.seat !== null;
  const free = state.players.filter((name) => name === null).length;
  useTitle(`${game.title} · ${t("mine.waiting")}`);
  const onName = (/** @type {string} */ name) => join(state.table, name);
  const joining = html`<${LineForm}
    key=${preferences.name}
    label=${t("name")}
    action=${t("room.join")}
    look="primary"
    limit=${NAME_LIMIT}
    start=${preferences.name}
    onText=${onName}
  />`;
  const addingPlayer = html`<${LineForm}
    label=${t("room.local")}
    action=${t("room.seat_them")}
    limit=${NAME_LIMIT}
    onText=${onName}
  />`;
  const place = (/** @type {number} */ seat) =>
    html`<${Place}
      key=${state.seats[seat].id}
      state=${state}
      seat=${seat}
      host=${host}
      own=${feeds[mine.indexOf(seat)]}
    />`;
  const watch = () => mark({ watch: "" }, true);
  const canAdd = host && state.seats.length < state.edition.max_players;
  const addSeat = () =>
    host.ask("PUT /seats/{seat}", {
      at: { seat: state.seats.length },
      query: { id: "new" },
      body: { kind: "human" },
    });

  return html`<${Bar} edition=${state.edition} />
    <main class="room ${state.game}">
      <section class="box">
        <div class="cover scene" aria-hidden="true"><${game.Cover} /></div>
        <div class="box-body">
          <h2>
            ${t(seated ? "room.seats" : free ? "room.invited" : "room.watching", {
              game: game.title,
            })}
          </h2>
          ${state.code && html`<p>${t("code")}: <b translate="no">${state.code}</b></p>`}
          ${!seated && !free && html`<p>${t("room.full")}</p>`}
          ${!seated && html`<p>${t(`${state.game}.pitch`)}</p>`} ${!seated && free > 0 && joining}
          <ol class="places">
            ${state.seats.map((_, seat) => place(seat))}
          </ol>
          ${canAdd && html`<button onClick=${addSeat}>${t("room.add")}</button>`}
          ${seated && free > 0 && !state.club && addingPlayer}
          ${seated && html`<${Start} feed=${feeds[0]} state=${state} free=${free} />`}
          ${!seated && html`<button onClick=${watch}>${t("screen.watch")}</button>`}
          <${WayToSeat} state=${state} />
          ${free > 0 && state.settings.auto_start && html`<p class="aside">${t("room.auto")}</p>`}
          <${ClubButton} state=${state} />
        </div>
      </section>
      <div class="stack">
        <${Inviting} feed=${feeds[0]} state=${state} />
        <${HouseRules} state=${state} host=${host} />
      </div>
      <${Chronicle}
        title=${t("chat")}
        story=${feeds[0].story}
        names=${state.players}
        feeds=${feeds}
      />
    </main>`;
}

/** @param {{feed: Feed, state: State, free: number}} props */
function Start({ feed, state: { seats, grace }, free }) {
  useEverySecond();
  const away = seats.find(({ host }) => host)?.away_since;
  const isDeserted = free > 0 && Boolean(away && secondsUntil(away + grace) <= 0);
  const waits = free > 0 && !isDeserted;
  const label = waits ? "room.free" : free ? "room.start_without" : "room.start";
  return html`${isDeserted && html`<p class="aside">${t("room.deserted")}</p>`}
    <button
      key=${isDeserted}
      class="primary big"
      aria-disabled=${waits}
      onClick=${() => feed.ask("POST /start")}
    >
      ${t(label, { n: free })}
    </button>`;
}

/** @param {{state: State, seat: number, host?: Feed, own?: Feed}} props */
function Place({ state, seat, host, own }) {
  const { bot, away_since: away, host: isHost, id } = state.seats[seat];
  const name = state.players[seat];
  const person = name !== null && !bot;
  const which = { at: { seat }, query: { id } };
  const seated = state.seats.map((each, place) => (place === seat ? null : each.bot));
  const set = (/** @type {string} */ wanted) => {
    const [kind] = botsFor(state.game, wanted, 1, seated);
    return (host ?? own)?.ask("PUT /seats/{seat}", { ...which, body: { kind } });
  };
  const rivals = GAMES[state.game].rivals.filter(({ id }) => !seated.includes(id));
  const kinds = [
    ["human", t("room.open")],
    ...GAMES[state.game].levels.map((level) => [level, botName(level)]),
    ...rivals.map(({ id, name, rating }) => [id, `${name} (${rating})`]),
  ];
  const disc = html`<span class="disc" aria-hidden="true">${seat + 1}</span>`;
  const isRival = Boolean(rivalOf(state.game, bot));
  const removable = host && !person && state.seats.length > state.edition.min_players;
  return html`<li class="seat-${seat}">
    ${isRival ? html`<${Face} game=${state.game} id=${bot} />` : disc}
    ${
      host && !person
        ? html`<${Select}
            bare
            label=${t("room.seat", { n: seat + 1 })}
            value=${bot ?? "human"}
            options=${kinds}
            onPick=${set}
          />`
        : html`<span class="who">${name ?? t("room.open")}</span>${
              bot && html`<span class="tag">${isRival ? t("room.is_bot") : botName(bot)}</span>`
            }`
    }
    ${own && html`<span class="tag">${t("you")}</span>`}
    ${isHost && html`<span class="tag">${t("room.host")}</span>`}
    ${person && away && html`<span class="tag">${t("away")}</span>`}
    ${
      person &&
      !isHost &&
      (host || own) &&
      html`<${AskFirst}
        title=${t(own ? "room.leave" : "room.free_seat")}
        question=${t("room.free_seat_ask", { seat }, state.players)}
        onYes=${() => set("human")}
      />`
    }
    ${
      removable &&
      html`<button
        class="plain"
        aria-label=${t("room.remove", { n: seat + 1 })}
        onClick=${() => host.ask("DELETE /seats/{seat}", which)}
      >
        <${Icon} name="close" />
      </button>`
    }
  </li>`;
}
