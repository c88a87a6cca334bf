/** @import {PositionRoutes} from "../study/practice.js" */
/** @import {Shapes} from "../types.js" */
/** @import {Exercise, Finding} from "../study/position.js" */
/** @import {Course} from "./page.js" */
import { call, useAbout } from "../shell/api.js";
import { Share } from "../shell/controls.js";
import { linkTo, mark, stepBack } from "../shell/places.js";
import { html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { PositionScreen } from "../study/position.js";
import { nextPuzzle, noteAnswer, numberOf } from "./progress.js";

/** @param {Shapes["Contrast"]} contrast @param {string} own @param {string} other
 * @returns {Finding["turns"]} */
const turnsOf = (contrast, own, other) => [
  { kind: "better", label: t(own), advice: contrast.best },
  { kind: "worse", label: t(other), advice: contrast.other },
];

/** @param {Shapes["Contrast"]} solution @param {string[]} names @param {string} title
 * @returns {Finding} */
const findingOf = (solution, names, title) => ({
  look: "strong",
  title: t(title),
  text: say(solution.reason, names),
  settled: true,
  expected: solution.expected,
  turns: turnsOf(solution, "puzzles.best", "puzzles.tempting"),
});

/** @param {Shapes["Tried"]} tried @param {string[]} names @returns {Finding} */
function findingOfTry({ solved, contrast }, names) {
  if (solved) return findingOf(contrast, names, "review.found");
  return {
    look: "mistake",
    title: t("puzzles.wrong"),
    text: say(contrast.reason, names),
    clue: contrast.theme ? t("puzzles.with_best", { why: contrast.reason.cause }, names) : "",
    settled: false,
    expected: contrast.expected,
    turns: turnsOf(contrast, "puzzles.best", "review.tried").toReversed(),
  };
}

/** @param {{course: Course, puzzle: Shapes["PuzzleRow"]}} props */
export function Puzzle({ course, puzzle }) {
  const { game } = course;
  const { id, theme, level } = puzzle;
  const next = nextPuzzle(course);
  const back = () => stepBack({ puzzle: null });

  /** @param {Shapes["Setting"]} setting @returns {Exercise} */
  const exerciseAt = ({ view: { players }, solution }) => ({
    players,
    seats: players.map(() => ({ bot: null })),
    tag: `${numberOf(course, puzzle)} · ${t(`puzzles.level.${level}`)}`,
    prompt: t("puzzles.find"),
    hidden: true,
    answer: findingOf(solution, players, "puzzles.solution"),
    findingOf: (tried) => findingOfTry(tried, players),
    onAnswer: (how) => noteAnswer(game, id, how),
    back: { label: t("puzzles.back"), go: back },
    next: next
      ? { label: t("review.next"), go: () => mark({ puzzle: next.id }) }
      : { label: t("review.finish"), go: back },
    more: () =>
      html`<p class="aside">${t("review.averages")}</p>
        ${
          puzzle.by_rule &&
          html`<h3>${t(`${game}.theme.${theme}.title`)}</h3>
            <p>${t(`${game}.theme.${theme}.rule`)}</p>`
        }`,
  });
  const at = { game, puzzle: id };
  /** @type {PositionRoutes} */
  const routes = {
    look: () => call("GET /puzzles/{game}/{puzzle}", { at }),
    preview: (body) => call("POST /puzzles/{game}/{puzzle}/preview", { at, body }),
    judge: (body) => call("POST /puzzles/{game}/{puzzle}/try", { at, body, patient: true }),
  };
  return html`<${PositionScreen}
    game=${game}
    routes=${routes}
    menu=${() => html`<${Link} path="puzzles/${game}#puzzle=${id}" />`}
    exerciseAt=${exerciseAt}
  />`;
}

/** @param {{path: string}} props */
const Link = ({ path }) =>
  html`<h3>${t("puzzles.link")}</h3>
    <${Share} url=${linkTo(path, useAbout()?.shared_url)} label=${t("puzzles.link")} />`;
