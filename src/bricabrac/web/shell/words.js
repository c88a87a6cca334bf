/** @import {Phrase, Pile} from "../types.js" */

/** @type {Record<string, string | {one: string, other: string}>} */
let catalogue = {};
let language = "en";

/** @param {string} wanted @param {string[]} games */
export async function loadLanguage(wanted, games) {
  const folders = ["web", ...games.map((game) => `web/games/${game}`)];
  const files = folders.map(async (folder) =>
    (await fetch(`${folder}/locales/${wanted}.json`)).json(),
  );
  catalogue = Object.assign({}, ...(await Promise.all(files)));
  document.documentElement.lang = language = wanted;
}

/** A fact's name decides how it is written.
 * @param {string} key @param {Record<string, any>} facts @param {string[]} names @returns {string} */
export function t(key, facts = {}, names = []) {
  const entry = catalogue[key];
  if (entry === undefined) console.error(`There is no text for ${key}`);
  const text = typeof entry === "object" ? entry[facts.n === 1 ? "one" : "other"] : (entry ?? key);
  return text.replace(/\{(\w+)\}/g, (_, fact) => {
    const value = facts[fact];
    if (fact === "seat" || fact === "other") return names[value];
    if (fact === "seats") return list(value.map((/** @type {number} */ seat) => names[seat]));
    if (fact === "picks") return names.map((name, seat) => `${name} ${value[seat]}`).join(", ");
    if (fact === "item") return item(value);
    return fact === "items" ? sayPile(value) : String(value);
  });
}

/** @param {Phrase} phrase @param {string[]} [names] */
export const say = (phrase, names) => t(phrase.say, phrase, names);

/** @param {string} kind */
export const item = (kind, n = 1) => t(`item.${kind}`, { n });

/** @param {string[]} parts */
export const list = (parts) => new Intl.ListFormat(language).format(parts);

/** @param {Pile} pile */
export function sayPile(pile) {
  return list(Object.entries(pile).map(([kind, n]) => `${n} ${item(kind, n)}`)) || t("nothing");
}

/** @param {number} share */
export const percent = (share) =>
  new Intl.NumberFormat(language, { style: "percent" }).format(share);

/** @param {number} number */
export const signed = (number) =>
  new Intl.NumberFormat(language, { signDisplay: "exceptZero" }).format(number);

/** @param {number} time */
export const date = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

/** Phrases in a row that differ only in their items, as one. The end of a turn goes without saying.
 * @param {Phrase[]} story */
export function condense(story) {
  /** @type {Phrase[]} */
  const told = [];
  for (const said of story) {
    const last = told.at(-1);
    const alike = last && ["say", "seat", "other", "by"].every((key) => last[key] === said[key]);
    if (alike && said.items && !("n" in said)) {
      const items = { ...last.items };
      for (const [kind, n] of Object.entries(said.items)) items[kind] = (items[kind] ?? 0) + n;
      told[told.length - 1] = { ...said, items };
    } else if (!said.say.endsWith(".done") || last?.seat !== said.seat || !last?.items)
      told.push(said);
  }
  return told;
}
