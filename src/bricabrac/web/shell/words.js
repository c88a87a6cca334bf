/** @import {Phrase, Pile} from "../types.js" */
import { fetchFile } from "./api.js";
import { LISTING } from "./listing.js";

/** @type {Record<string, string | {one: string, other: string}>} */
let catalogue = {};
let language = "en";
let lists = new Intl.ListFormat(language);

/** A game that lacks the language falls back to English. @param {string} wanted */
export async function loadLanguage(wanted) {
  const games = Object.values(LISTING).map(
    ({ name, languages }) => `games/${name}/locales/${languages.includes(wanted) ? wanted : "en"}`,
  );
  const files = [`locales/${wanted}`, ...games].map(async (file) =>
    JSON.parse(await fetchFile(`${file}.json`)),
  );
  catalogue = Object.assign({}, ...(await Promise.all(files)));
  document.documentElement.lang = language = wanted;
  lists = new Intl.ListFormat(language);
}

/** The text for a key, with its facts filled in. A fact's name decides how it is written: for
 * example, `{seat}` becomes the name of that seat's player.
 * @param {string} key
 * @param {Record<string, any>} facts
 * @param {string[]} names
 * @param {(pile: Pile) => string} writePile
 * @returns {string} */
export function t(key, facts = {}, names = [], writePile = sayPile) {
  names = facts.names ?? names; // a phrase from outside a table brings its own names
  const entry = catalogue[key];
  if (entry === undefined) console.error(`There is no text for ${key}`);
  const text = typeof entry === "object" ? entry[facts.n === 1 ? "one" : "other"] : (entry ?? key);
  const name = (/** @type {number} */ seat) => isolate(names[seat]);
  return text.replace(/\{(\w+)\}/g, (_, fact) => {
    const value = facts[fact];
    if (fact === "seat" || fact === "other") return name(value);
    if (fact === "seats") return list(value.map(name));
    if (Array.isArray(value)) return value.map((each, seat) => `${name(seat)} ${each}`).join(", ");
    if (fact === "item") return item(value);
    if (fact === "items") return writePile(value);
    if (value?.say) return say(value, names, writePile);
    const isFraction = typeof value === "number" && !Number.isInteger(value);
    return isFraction ? value.toLocaleString(language) : isolate(String(value));
  });
}

/** Keeps a player's words from turning the text around them right to left, or from covering it with
 * stacked accents.
 * @param {string} text */
export function isolate(text) {
  const tame = text.replace(/(\p{M}{4})\p{M}+/gu, "$1");
  return /[\u0590-\u{10ffff}]/u.test(tame) ? `\u2068${tame}\u2069` : tame;
}

/** @param {string} key */
export const hasText = (key) => key in catalogue;

/** @param {Phrase} phrase @param {string[]} [names] @param {(pile: Pile) => string} [writePile] */
export const say = (phrase, names, writePile) => t(phrase.say, phrase, names, writePile);

/** Like `say`, but with a capital first letter, unless the text starts with a player's name.
 * @param {Phrase} phrase @param {string[]} names */
export function sentence(phrase, names) {
  const text = say(phrase, names);
  const named = names.some((name) => text.startsWith(name));
  return named ? text : text[0].toUpperCase() + text.slice(1);
}

/** @param {string} kind */
export const item = (kind, n = 1) => t(`item.${kind}`, { n });

/** @param {string[]} parts */
export const list = (parts) => lists.format(parts);

/** @param {Pile} pile */
export function sayPile(pile) {
  return list(Object.entries(pile).map(([kind, n]) => `${n} ${item(kind, n)}`)) || t("nothing");
}

/** @param {number} share */
export const percent = (share, decimals = 0) =>
  share.toLocaleString(language, { style: "percent", minimumFractionDigits: decimals });

/** @param {number} number */
export const figure = (number) => number.toLocaleString(language);

/** @param {number} number */
export const signed = (number) =>
  new Intl.NumberFormat(language, { signDisplay: "exceptZero" }).format(number);

/** @param {number} time */
export const date = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

/** @param {number} time */
export const weekday = (time) => new Date(time).toLocaleDateString(language, { weekday: "short" });

/** @param {number} time */
export const moment = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

/** Rounded down, so that time left never reads as more than it is. @param {number} seconds */
export function duration(seconds) {
  const inUnits = (/** @type {number} */ unit) => ({ n: Math.floor(seconds / unit) });
  if (seconds >= 2 * 86_400) return t("days", inUnits(86_400));
  if (seconds >= 2 * 3600 || seconds === 3600) return t("hours", inUnits(3600));
  return seconds >= 120 ? t("minutes", inUnits(60)) : t("seconds", inUnits(1));
}

/** A rival, and a bot that the host has added, go by their names. @param {string} level */
export function levelName(level) {
  if (hasText(`level.${level}.line`)) return t(`level.${level}`);
  const rivals = Object.values(LISTING).flatMap((game) => game.rivals);
  return rivals.find(({ id }) => id === level)?.name ?? level;
}
