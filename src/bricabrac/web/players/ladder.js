// A game's ladder, and the rivals on it.
/** @import {Shapes} from "../types.js" */
import { Bar, Lone } from "../shell/bar.js";
import { Faces, climb, nextRung, rungsWon } from "../shell/climbing.js";
import { Compiling } from "../shell/compiling.js";
import { Errand } from "../shell/controls.js";
import { nameOfEdition } from "../shell/editions.js";
import { LISTING } from "../shell/listing.js";
import { mine } from "../shell/player.js";
import { RivalCards } from "../shell/rivals.js";
import { botsInWords } from "../shell/rows.js";
import { classes, html, useTitle } from "../shell/ui.js";
import { list, t } from "../shell/words.js";

/** @param {{id: string}} props */
export function Ladder({ id: game }) {
  const { title = "Bricabrac", rungs = [], rivals = [] } = LISTING[game] ?? {};
  useTitle(`${title} · ${t("ladder")}`);
  if (!rungs.length) return html`<${Lone} refusal=${{ say: "error.no_rung" }} />`;
  const [won, next] = [rungsWon(game), nextRung(game)];

  /** @param {Shapes["Rung"]} terms @param {number} below */
  const row = ({ edition, rivals }, below) => {
    const rung = below + 1;
    const state = rung <= won ? "won" : rung === next ? "next" : "closed";
    const isBegun = mine.going?.some((each) => each.game === game && each.rung === rung);
    const button = html`<${Errand}
      look=${state === "next" ? "primary big" : "ticked"}
      run=${() => climb(game, rung)}
    >
      ${t(`ladder.${isBegun ? "go_on" : state === "next" ? "play" : "again"}`, { n: rung })}
    <//>`;
    return html`<li key=${rung} class=${classes("rung", state)}>
      <h3>${t("ladder.rung", { n: rung })} <small>${nameOfEdition(game, edition)}</small></h3>
      <${Faces} game=${game} rung=${rung} />
      <p>
        ${t(`${game}.rung.${rung}`)}
        <span class="unseen">${list(botsInWords(game, rivals))}</span>
      </p>
      ${state !== "closed" && button}
    </li>`;
  };
  const tally = t("ladder.won", { n: won, all: rungs.length });
  const progress = next !== null && won > 0 && html`<b>${tally}</b> `;
  const rows = rungs.map(row); // won rungs go last, so that the next rung is in sight
  return html`<${Bar} />
    <main class="pages ${game}">
      <section class="panel">
        <h1>${t("ladder.of", { game: title })}</h1>
        <p>${progress} ${t(next ? "ladder.lead" : "ladder.top")}</p>
        <${Compiling} />
        <ol>
          ${[...rows.slice(won), ...rows.slice(0, won)]}
        </ol>
      </section>
      <section class="panel">
        <h2>${t("ladder.rivals")}</h2>
        <${RivalCards} game=${game} rivals=${rivals} />
      </section>
    </main>`;
}
