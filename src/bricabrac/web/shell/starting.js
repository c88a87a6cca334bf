// Opening a table, with the choices that the player made last time.
import { call } from "./api.js";
import { LISTING } from "./listing.js";
import { myTables, notePlace, placeAt } from "./memory.js";
import { attempt } from "./notice.js";
import { goToTable } from "./places.js";
import { prefer, preferences } from "./preferences.js";
import { t } from "./words.js";

export const NAME_LIMIT = 40;

export const playerName = () => preferences.name.trim() || t("guest");

/** The wanted level, if the game has it. @param {{levels: string[]}} game @param {string} wanted */
export const levelOf = ({ levels }, wanted) => (levels.includes(wanted) ? wanted : levels[0]);

/** As far as the server still offers them. @param {string} game */
export function choicesFor(game) {
  const { editions } = LISTING[game];
  const kept = preferences.choices[game] ?? {};
  const edition = editions.find(({ name }) => name === kept.edition) ?? editions[0];
  const players = Math.min(Math.max(kept.players ?? 4, edition.min_players), edition.max_players);
  return { edition, players, level: levelOf(LISTING[game], kept.level ?? "normal") };
}

/** @param {string} game @param {(typeof preferences.choices)[string]} changes */
export function keepChoices(game, changes) {
  const { choices } = preferences;
  return prefer({ choices: { ...choices, [game]: { ...choices[game], ...changes } } });
}

/** @param {string} game @param {string} rival A level, or "human". @param {object} more */
export async function openTable(game, rival, more = {}) {
  const { edition, players } = choicesFor(game);
  const seats = ["human", ...Array(players - 1).fill(rival)];
  const body = {
    game,
    name: playerName(),
    seats,
    edition: edition.name,
    auto_forced: true,
    ...more,
  };
  const seated = await attempt(() => call("POST", "tables", { body, patient: true }));
  if (seated) goToTable(seated.table, game, [seated.token]);
  return seated;
}

/** The first game that was begun and not finished, if any. @param {string} game */
export const unfinishedLesson = (game) =>
  myTables().find((id) => placeAt(id).game === game && placeAt(id).learning);

/** @param {string} game */
export const isNewTo = (game) =>
  !myTables().some((id) => {
    const place = placeAt(id);
    return place.game === game && place.tokens.length && !place.learning;
  });

/** @param {string} game */
export async function learn(game) {
  const begun = unfinishedLesson(game);
  if (begun) return goToTable(begun, game, []);
  const body = { game, name: playerName() };
  const seated = await attempt(() => call("POST", "first-games", { body, patient: true }));
  if (!seated) return;
  notePlace(seated.table, { learning: true });
  goToTable(seated.table, game, [seated.token]);
}
