// Opening a table, with the choices that the player made last time.
/** @import {Edition} from "../types.js" */
import { call } from "./api.js";
import { isCompilingGames } from "./compiling.js";
import { isBuiltIn } from "./editions.js";
import { LISTING } from "./listing.js";
import { knownTables } from "./memory.js";
import { attempt, notify } from "./toast.js";
import { becomePlayer, mine, refresh } from "./player.js";
import { prefer, preferences } from "./preferences.js";
import { botsFor } from "./rivals.js";
import { goToTable } from "./seats.js";
import { editionsOf, stockShelf } from "./shelf.js";
import { t } from "./words.js";

export const NAME_LIMIT = 40;

export const playerName = () => preferences.name.trim() || t("guest");

/** The wanted level, if the game has it. @param {{levels: string[]}} game @param {string} wanted */
export const levelOf = ({ levels }, wanted) => (levels.includes(wanted) ? wanted : levels[0]);

/** As far as the server still offers them. A club's table is not opened with house rules unasked,
 * since it would count for nothing. @param {string} game @param {string} [club] */
export function choicesFor(game, club) {
  const [all, kept] = [editionsOf(game), preferences.choices[game] ?? {}];
  const last = all.find(({ key }) => key === kept.edition);
  const { edition } = last && (!club || isBuiltIn(last.edition)) ? last : all[0];
  const players = Math.min(Math.max(kept.players ?? 4, edition.min_players), edition.max_players);
  return { edition, players, level: levelOf(LISTING[game], kept.level ?? "normal") };
}

/** @param {string} game @param {(typeof preferences.choices)[string]} changes */
export function keepChoices(game, changes) {
  const { choices } = preferences;
  return prefer({ choices: { ...choices, [game]: { ...choices[game], ...changes } } });
}

/** Ask for a seat at a new table, and go there.
 * @param {() => Promise<{table: string, token: string}>} ask */
export async function sitDown(ask) {
  const seated = await attempt(async () => {
    if (isCompilingGames()) notify({ say: "compiling.wait" });
    await refresh(); // for the player's name of today
    await becomePlayer();
    return ask();
  });
  if (seated) goToTable(seated.table, [seated.token]);
  return seated;
}

/** @param {string} game @param {string} rival A level, or "human".
 * @param {{edition?: Edition, seats?: string[], auto_start?: boolean, club?: string}} more */
export function openTable(game, rival, more = {}) {
  return sitDown(async () => {
    const wanted = preferences.choices[game]?.edition;
    if (wanted && !editionsOf(game).some(({ key }) => key === wanted)) await stockShelf();
    const { edition, players } = choicesFor(game, more.club);
    const seats = ["human", ...botsFor(game, rival, players - 1)];
    const body = { game, name: playerName(), seats, edition, auto_forced: true, ...more };
    return call("POST /tables", { body, patient: true });
  });
}

/** The first game that was begun and not finished, if any. @param {string} game */
export const unfinishedLesson = (game) =>
  mine.going?.find((each) => each.game === game && each.unrated === "lesson");

/** @param {string} game */
export const isNewTo = (game) =>
  !knownTables().some((place) => place.game === game && !place.learning && !place.watched) &&
  ![...(mine.going ?? []), ...(mine.past ?? [])].some(
    (each) => each.game === game && each.held.length && (each.ended || each.unrated !== "lesson"),
  );

/** @param {string} game */
export async function learn(game) {
  const begun = unfinishedLesson(game);
  if (begun) return goToTable(begun.table, begun.tokens);
  await sitDown(() =>
    call("POST /first-games", { body: { game, name: playerName() }, patient: true }),
  );
}
