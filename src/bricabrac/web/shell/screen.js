import { changed } from "./ui.js";

const small = matchMedia("(width < 1120px) or (height < 630px)");
small.addEventListener("change", changed);

/** On a small screen each seat is a row, and details are a tap away. */
export const isCompact = () => small.matches;

/** The class of a screen that shows a board. @param {string} game */
export const screenOf = (game) => `screen ${game} ${isCompact() ? "compact" : "roomy"}`;
