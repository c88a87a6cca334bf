// The drawings are read at the page's start. A browser would fetch them when each is first shown,
// and never again if that failed.
import { fetchFile } from "./api.js";
import { LISTING } from "./listing.js";
import { DRAWINGS, ICONS } from "./ui.js";

/** @param {string} file */
async function symbolsIn(file) {
  const sheet = new DOMParser().parseFromString(await fetchFile(file), "image/svg+xml");
  return sheet.querySelectorAll("symbol");
}

/** As images, which cost a phone far less than so many shapes in the page. @param {string} game */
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
