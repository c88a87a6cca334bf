// A table as a row of a list: who, which edition, how far, and how it ended.
/** @import {Markup, Shapes} from "../types.js" */
import { nameOfEdition } from "./editions.js";
import { LISTING } from "./listing.js";
import { mine, waitingElsewhere } from "./player.js";
import { rivalOf } from "./rivals.js";
import { goToTable, isOwn } from "./seats.js";
import { secondsUntil } from "./time.js";
import { Icon, classes, html } from "./ui.js";
import { date, duration, isolate, levelName, list, signed, t } from "./words.js";

/** @typedef {Shapes["ListRow"]} ListRow */

/** @param {string} game */
export const titleOf = (game) => LISTING[game]?.title ?? game;

/** @param {{row: ListRow, inClub?: boolean, children?: Markup}} props */
export function Row({ row, inClub, children }) {
  const { table, game, round, ended, left, changed, clock, deadline, tokens } = row;
  const club = !inClub && mine.clubs?.find((each) => each.club === row.club)?.name;
  const facts = [
    kindOf(row),
    club && isolate(club),
    ended && !row.club && !tokens.length && row.unrated !== "record" && t("row.watched"),
    round && !ended && t("round", { n: round }),
    deadline ? t("row.left", { time: duration(secondsUntil(deadline)) }) : null,
    !deadline && !ended && clock && t("row.clock", { time: duration(clock) }),
    !deadline && date(1000 * (left ?? ended ?? changed)),
    row.club && row.unrated && t("row.unrated"),
  ];
  // The previous table's tokens open the seats of a rematch, so its page must be given them.
  const bring = (/** @type {Event} */ event) => {
    if (tokens.every(isOwn)) return;
    event.preventDefault();
    goToTable(table, tokens);
  };
  return html`<li class="table-row">
    <a href=${row.box ? !inClub && `clubs/${row.club}` : `t/${table}`} onClick=${bring}>
      <b>${titleOf(game)}</b>
      <span class=${classes("tag", isDue(row) && "urgent", hasWon(row) && "gain")}>
        ${statusOf(row)}
      </span>
      <span class="company">${inClub && ended ? ranked(row) : companyOf(row)}</span>
      <small class="facts">${facts.filter(Boolean).join(" · ")}</small>
    </a>
    ${children}
  </li>`;
}

/** @param {ListRow} row */
function kindOf({ game, edition, deal, rung, box, unrated }) {
  if (box) {
    const name = box.by === null ? "N. N." : box.by || t("guest");
    return t(box.corrections ? "box.corrected" : "box.entered", { name });
  }
  if (rung) return t("ladder.game", { n: rung });
  if (deal) return t(deal.startsWith(`${game}-`) ? "deal.daily" : "deal.challenge");
  return unrated === "lesson" ? t("lesson.title") : nameOfEdition(game, edition);
}

/** @param {ListRow} row */
const isDue = ({ waits, invited }) => waits || invited;

/** @param {Shapes["ListRowSeat"]} seat */
const isForfeit = ({ abandoned, unearned }) => abandoned || unearned;

/** @param {ListRow} row */
const hasWon = ({ seats, held }) =>
  held.length === 1 && seats[held[0]].place === 1 && !isForfeit(seats[held[0]]);

/** @param {ListRow} row */
function companyOf({ game, seats, held, unrated }) {
  if (unrated === "lesson") return t("row.scripted");
  const others = seats.filter((_, seat) => held.length !== 1 || seat !== held[0]);
  const people = others.flatMap(({ name, bot }) => (name && !bot ? isolate(name) : []));
  const bots = others.map(({ bot }) => bot);
  return list([...people, ...botsInWords(game, bots)]) || t("row.alone");
}

/** Rivals by name, and other bots such as "3 bots (Normal)".
 * @param {string} game @param {(string | null)[]} bots */
export const botsInWords = (game, bots) =>
  [...new Set(bots.filter(Boolean))].map((bot) => {
    const [n, rival] = [bots.filter((each) => each === bot).length, rivalOf(game, bot)];
    return rival && n === 1 ? rival.name : t("row.bots", { n, level: levelName(bot ?? "") });
  });

/** The people by place, each with their change in rating. @param {ListRow} row */
function ranked({ seats }) {
  return seats
    .filter(({ bot }) => !bot)
    .sort((a, b) => (a.place ?? 0) - (b.place ?? 0))
    .map(({ name, score, abandoned, unearned, change }) => {
      const result = abandoned
        ? t("row.gave_up")
        : ["handed_over", "absent"].includes(unearned ?? "")
          ? t("row.bot_played")
          : score;
      const moved = change !== null && html`<small>${signed(change)}</small>`;
      return html`<span class="finish"><bdi>${name}</bdi><span>${result}</span>${moved}</span>`;
    });
}

/** @param {ListRow} row */
function statusOf({ status, seats, held, waits, invited, unrated }) {
  const names = seats.map(({ name }) => name ?? "");
  const where = (/** @type {(seat: Shapes["ListRowSeat"]) => unknown} */ test) =>
    seats.flatMap((seat, place) => (test(seat) ? place : []));
  const own = held.length === 1 ? seats[held[0]] : null;
  const [free, winners] = [where(({ name }) => name === null), where(({ place }) => place === 1)];
  if (waits || invited) return t(waits ? "your_turn" : "results.rematch");
  if (own?.abandoned) return t("row.abandoned");
  if (status === "playing" && held.some((seat) => seats[seat].stand_in)) return t("row.stand_in");
  if (status === "waiting") return t(free.length ? "row.free" : "mine.waiting", { n: free.length });
  if (status === "playing") return t("waiting_for", { seats: where((s) => s.to_move) }, names);
  if (!winners.length || seats.every((seat) => seat.bot || seat.abandoned))
    return t("row.unfinished");
  if (unrated === "lesson") return t("row.learnt");
  if (!own) return t("row.winners", { seats: winners, n: winners.length }, names);
  const key = own.place === 1 ? "row.won" : "row.place";
  return t(key, { place: t(`place.${own.place}`), n: seats.length, score: own.score });
}

/** Leads to the most urgent of the other tables that wait for the player.
 * @param {{look?: string, brief?: boolean}} props */
export function NextTable({ look = "", brief }) {
  const waiting = waitingElsewhere();
  if (!waiting.length) return null;
  const [{ table, tokens }] = waiting;
  const label = t("mine.next", { n: waiting.length });
  return html`<button
    class="next-table ${look}"
    aria-label=${label}
    onClick=${() => goToTable(table, tokens)}
  >
    ${brief ? waiting.length : label}<${Icon} name="on" />
  </button>`;
}
