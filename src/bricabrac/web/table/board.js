/** @import {BoardProps, Flight, Phrase} from "../types.js" */
import { GAMES } from "../games/index.js";
import { pace } from "../shell/preferences.js";
import { Art, html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useLayoutEffect, useState } from "../vendor/hooks.js";
import { render } from "../vendor/preact.js";
import { condense } from "./story.js";

const FLIGHT = 500;
const STAGGER = 45;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** A game's board, with the news flying across it. @param {BoardProps & {news: Phrase[]}} props */
export function Board({ view, seats, turn, news }) {
  const game = GAMES[view.edition.game];
  const [faded, setFaded] = useState(news);
  const moment = faded !== news && pace() ? game.moment(news, view) : null;
  useLayoutEffect(() => {
    if (faded === news) return;
    if (pace() && !stillness.matches && !document.hidden)
      fly(news.flatMap((said) => game.flights(said, view)));
    const timer = setTimeout(() => setFaded(news), 1000 * (moment?.seconds ?? 0) * pace());
    return () => clearTimeout(timer);
  }, [news]);
  const ticker = condense(news).findLast((said) => "seat" in said);
  return html`<section class="board scene" aria-label=${t("board")} tabindex="0">
    <${game.Board} view=${view} seats=${seats} turn=${turn} />
    <p class="ticker" aria-hidden="true">${ticker && say(ticker, view.players)}</p>
    ${
      moment &&
      html`<div class="moment" key=${news[0].line} aria-hidden="true">${moment.markup}</div>`
    }
  </section>`;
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
