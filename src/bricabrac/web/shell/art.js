// The drawings are copied into the page at its start. A browser would fetch them when each is first
// shown, and never again if that failed.
import { fetchFile } from "./api.js";
import { LISTING } from "./listing.js";

export async function loadArt() {
  const games = Object.values(LISTING).filter((game) => game.has_page);
  const files = [["icon", "art.svg"], ...games.map(({ name }) => [name, `games/${name}/art.svg`])];
  const loading = files.map(async ([prefix, file]) => {
    const sheet = new DOMParser().parseFromString(await fetchFile(file), "image/svg+xml");
    for (const symbol of sheet.querySelectorAll("symbol")) symbol.id = `${prefix}-${symbol.id}`;
    document.getElementById("drawings")?.append(sheet.documentElement);
  });
  await Promise.all(loading);
}
