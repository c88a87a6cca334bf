import { recall, remember } from "./memory.js";
import { changed } from "./ui.js";
import { loadLanguage } from "./words.js";

const KEY = "bricabrac.preferences";
export const LANGUAGES = { en: "English", de: "Deutsch" };
/** The factor on every duration. @type {Record<string, number>} */
export const SPEEDS = { slow: 1.7, normal: 1, fast: 0.5, instant: 0 };

const spoken = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in LANGUAGES);

/** @type {{name: string, language: string, theme: string, speed: string, sound: boolean,
 *   reactions: boolean, has_skipped: boolean, notify: boolean,
 *   choices: Record<string, {edition?: string, level?: string, players?: number}>}} */
export const preferences = {
  name: "",
  language: spoken ?? "en",
  theme: "auto",
  speed: "normal",
  sound: true,
  reactions: true,
  has_skipped: false,
  notify: false,
  choices: {},
  ...recall(KEY),
};

export const pace = () => SPEEDS[preferences.speed] ?? 1;

export async function settle(withLanguage = true) {
  document.documentElement.dataset.theme = preferences.theme;
  document.documentElement.style.setProperty("--pace", String(pace()));
  if (withLanguage) await loadLanguage(preferences.language);
  changed();
}

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  remember(KEY, { ...recall(KEY), ...changes });
  return settle("language" in changes);
}
