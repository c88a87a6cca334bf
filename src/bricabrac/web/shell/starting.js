// Opening a table, with the choices that the player made last time.
/** @import {Edition} from "../types.js" */
import { call } from "./api.js";
import { isCompilingGames } from "./compiling.js";
import { LISTING } from "./listing.js";
import { knownTables } from "./memory.js";
import { attempt, notify } from "./toast.js";
import { becomePlayer, mine, refresh } from "./player.js";
import { prefer, preferences } from "./preferences.js";
import { botsFor } from "./rivals.js";
import { goToTable } from "./seats.js";
import { editionsOf, restock } from "./shelf.js";
import { t } from "./words.js";

export const NAME_LIMIT = 40;

export const playerName = () => preferences.name.trim() || t("guest");

/** The wanted level if the game has it, or else the game's first level.
 * @param {{levels: string[]}} game @param {string} wanted */
export const levelOf = ({ levels }, wanted) => (levels.includes(wanted) ? wanted : levels[0]);

/** The player's last choices for a game, as far as the server still offers them.
 * @param {string} game @param {string} [wanted] An edition's key, to override the choice. */
export function choicesFor(game, wanted) {
  const [all, kept] = [editionsOf(game), preferences.choices[game] ?? {}];
  const { key, edition } = all.find(({ key }) => key === (wanted ?? kept.edition)) ?? all[0];
  const players = Math.min(Math.max(kept.players ?? 4, edition.min_players), edition.max_players);
  return { key, edition, players, level: levelOf(LISTING[game], kept.level ?? "normal") };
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
    await refresh(); // the player's name may have changed
    await becomePlayer();
    return ask();
  });
  if (seated) goToTable(seated.table, [seated.token]);
  return seated;
}

/** @param {string} game @param {string} rival A level, or "human".
 * @param {{edition?: Edition | string, seats?: string[], auto_start?: boolean, club?: string}} more
 *   The edition may be given by its key. */
export function openTable(game, rival, { edition: given, ...more } = {}) {
  return sitDown(async () => {
    const wanted = typeof given === "string" ? given : preferences.choices[game]?.edition;
    // The edition may have been changed or deleted on another device.
    if (wanted && !LISTING[game].editions.some(({ name }) => name === wanted)) await restock();
    const { key, players } = choicesFor(game, wanted);
    const seats = ["human", ...botsFor(game, rival, players - 1)];
    const edition = given ?? key;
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
