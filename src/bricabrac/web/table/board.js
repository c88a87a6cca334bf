/** @import {BoardProps, Phrase, View} from "../types.js" */
import { GAMES } from "../games/index.js";
import { pace } from "../shell/preferences.js";
import { isCompact } from "../shell/screen.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useLayoutEffect, useMemo, useRef } from "../vendor/hooks.js";
import { clearAir, findSpots, perform } from "./air.js";

/** A game's board, on which the `news` are acted out. `onTap` gives true to swallow the tap.
 * @param {BoardProps & {news: Phrase[], tempo?: number, onTap?: () => boolean}} props */
export function Board({ view, seats, story, recent = [], turn, news, tempo = pace(), onTap }) {
  const game = GAMES[view.edition.game];
  const before = useMemo(() => (tempo ? findSpots() : new Map()), [news]);
  const performed = useRef(news);
  useLayoutEffect(() => {
    if (performed.current !== news) perform(game.act(news, story, view).cues, tempo, before);
    performed.current = news;
  }, [news]);
  useLayoutEffect(() => clearAir, []);
  const tap = (/** @type {Event} */ event) => {
    clearAir();
    if (onTap?.()) event.stopPropagation();
  };
  return html`<section
    class="board scene"
    aria-label=${t("board")}
    tabindex="0"
    data-line=${view.log?.length}
    data-spot="board"
    onClickCapture=${tap}
  >
    ${!isCompact() && html`<${Progress} view=${view} />`}
    <${game.Board} view=${view} seats=${seats} story=${story} recent=${recent} turn=${turn} />
  </section>`;
}

/** The round, its phases, and how near the end is. A small screen has this in its bar.
 * @param {{view: View}} props */
export function Progress({ view }) {
  const { name, phases, Gauge } = GAMES[view.edition.game];
  const phase = (/** @type {string} */ each) =>
    html`<li aria-current=${each === view.phase ? "step" : undefined}>
      ${t(`${name}.phase.${each}`)}
    </li>`;
  return html`<div class="progress">
    <h2>${t("round", { n: view.round })}</h2>
    <ol>
      ${phases.filter((each) => !isCompact() || each === view.phase).map(phase)}
    </ol>
    <${Gauge} view=${view} brief=${isCompact()} />
  </div>`;
}
