/** @import {BoardProps, Flight, Phrase, View} from "../types.js" */
import { GAMES } from "../games/index.js";
import { pace } from "../shell/preferences.js";
import { isCompact } from "../shell/screen.js";
import { Art, html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { render } from "../vendor/preact.js";

const FLIGHT = 500;
const STAGGER = 45;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** A game's board, with the news flying across it. @param {BoardProps & {news: Phrase[]}} props */
export function Board({ view, seats, story, turn, news }) {
  const game = GAMES[view.edition.game];
  const [faded, setFaded] = useState(news);
  const moment = faded !== news && pace() ? game.moment(news, view) : null;
  // A small screen has no room for it, and a player who has begun to choose has seen it.
  const shown = !isCompact() && !turn?.draft.length && moment;
  useLayoutEffect(() => {
    if (faded === news) return;
    if (pace() && !stillness.matches && !document.hidden)
      fly(news.flatMap((said) => game.flights(said, view)));
    const timer = setTimeout(() => setFaded(news), 1000 * (moment?.seconds ?? 0) * pace());
    return () => clearTimeout(timer);
  }, [news]);
  return html`<section
    class="board scene"
    aria-label=${t("board")}
    tabindex="0"
    data-line=${view.log?.length}
  >
    ${!isCompact() && html`<${Progress} view=${view} />`}
    <${game.Board} view=${view} seats=${seats} story=${story} turn=${turn} />
    ${
      shown &&
      html`<div class="moment" key=${news[0].line} aria-hidden="true">${shown.markup}</div>`
    }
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

/** The middle of the last element that claims to be this spot. @param {string} spot */
function middleOf(spot) {
  const box = [...document.querySelectorAll(`[data-spot="${spot}"]`)]
    .at(-1)
    ?.getBoundingClientRect();
  return box && `${box.x + box.width / 2}px ${box.y + box.height / 2}px`;
}

/** @param {Flight[]} flights */
function fly(flights) {
  const pieces = flights.flatMap(({ from, to, art }) =>
    art.map((of) => ({ of, from: middleOf(from), to: middleOf(to) })),
  );
  pieces.slice(0, 16).forEach(({ of, from, to }, place) => {
    if (!from || !to) return;
    const piece = document.createElement("div");
    render(html`<${Art} of=${of} />`, piece);
    document.getElementById("air")?.append(piece);
    const path = [
      { translate: from, opacity: 1 },
      { scale: 1.25, opacity: 1, offset: 0.6 },
      { translate: to, scale: 0.8, opacity: 0.6 },
    ];
    const timing = {
      duration: FLIGHT * pace(),
      delay: place * STAGGER * pace(),
      easing: "ease-in-out",
    };
    piece.animate(path, timing).onfinish = () => piece.remove();
  });
}
