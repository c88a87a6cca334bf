// All drawings are fetched at the start. Otherwise a browser would fetch each when it is first
// shown, and would never retry a failure.
import { fetchFile } from "./api.js";
import { LISTING } from "./listing.js";
import { DRAWINGS, ICONS } from "./ui.js";

/** @param {string} file */
async function symbolsIn(file) {
  const sheet = new DOMParser().parseFromString(await fetchFile(file), "image/svg+xml");
  return sheet.querySelectorAll("symbol");
}

/** Makes an image of each drawing. Images cost a phone far less than inline shapes.
 * @param {string} game */
async function loadDrawings(game) {
  for (const symbol of await symbolsIn(`games/${game}/art.svg`)) {
    const box = symbol.getAttribute("viewBox");
    const svg = `<svg xmlns="${symbol.namespaceURI}" viewBox="${box}">${symbol.innerHTML}</svg>`;
    DRAWINGS.set(`${game}/${symbol.id}`, `data:image/svg+xml,${encodeURIComponent(svg)}`);
  }
}

async function loadIcons() {
  for (const symbol of await symbolsIn("art.svg")) ICONS.set(symbol.id, symbol.innerHTML);
}

export function loadArt() {
  const games = Object.values(LISTING).filter((game) => game.has_page);
  return Promise.all([loadIcons(), ...games.map((game) => loadDrawings(game.name))]);
}
