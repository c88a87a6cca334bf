// What the games' boards and choices are built from.
/** @import {BoardProps, Markup, Phrase, Turn} from "../types.js" */
/** @import {Marks} from "./turn.js" */
import { AskFirst, Opener } from "../shell/controls.js";
import { Face, RivalCard, rivalOf } from "../shell/rivals.js";
import { isCompact } from "../shell/screen.js";
import { Icon, classes, html } from "../shell/ui.js";
import { levelName, say, signed, t } from "../shell/words.js";
import { useRef } from "../vendor/hooks.js";
import { countOf } from "./lesson.js";
import { condense } from "./story.js";

/** The letters shrink to fit a long name. @param {BoardProps & {seat: number}} props */
export function Nameplate({ view, seat }) {
  const name = view.players[seat];
  return html`<h3 class="nameplate" style=${{ "--letters": widthOf(name) }}>
    <span class="name">${name}</span>
    ${view.to_move.includes(seat) && html`<span class="unseen">${t("to_move")}</span>`}
  </h3>`;
}

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/** A name's width in ems. @param {string} name */
function widthOf(name) {
  ruler.font = "700 14px Fraunces, Georgia, serif";
  return (1.06 * ruler.measureText(name).width) / 14;
}

/** @param {string} level */
export const botName = (level) => t("room.bot", { level: levelName(level) });

/** The last time that a seat's bot failed. @param {Phrase[]} story @param {number} seat */
const failureOf = (story, seat) =>
  story.findLast((said) => said.seat === seat && said.say.startsWith("table.bot_"));

/** Marks a seat as a winner, the player, someone who is away, a bot, or a bot that has failed.
 * @param {BoardProps & {seat: number}} props */
export function Badge({ view, seats, seat, turn, story }) {
  const { bot, stand_in: standIn, away_since: away } = seats[seat];
  const playing = view.phase !== "over";
  /** @param {string} icon @param {string} label */
  const badge = (icon, label) =>
    html`<span class="badge" role="img" aria-label=${label} title=${label}
      ><${Icon} name=${icon}
    /></span>`;
  if (view.winners.includes(seat)) return badge("crown", t("winner"));
  if (failureOf(story, seat)) return html`<span class="badge failed">${t("seat.failed")}</span>`;
  const rival = rivalOf(view.edition.game, bot);
  if (rival) return html`<${Portrait} game=${view.edition.game} rival=${rival} />`;
  if (bot || (standIn && playing)) return badge("bot", botName(bot ?? "normal"));
  if (turn && seat === view.seat) return html`<span class="badge you">${t("you")}</span>`;
  return away && playing ? badge("away", t("away")) : html`<span class="badge" />`;
}

/** A rival's face. A tap opens the rival's card, except on a small screen, where the seat's details
 * hold that card.
 * @param {{game: string, rival: import("../shell/rivals.js").Rival}} props */
function Portrait({ game, rival }) {
  const [label, face] = [botName(rival.id), html`<${Face} game=${game} id=${rival.id} />`];
  if (isCompact()) return html`<span class="badge" role="img" aria-label=${label}>${face}</span>`;
  return html`<${Opener} title=${label} look="plain portrait" face=${face}>
    ${() => html`<${RivalCard} game=${game} rival=${rival} />`}
  <//>`;
}

/** On a small screen, an invisible button that covers its parent and opens the details.
 * @param {{title: string, children: () => Markup}} props */
export function Details({ title, children }) {
  return isCompact() && html`<${Opener} title=${title} look="details" face="">${children}<//>`;
}

/** A seat's details. For a bot they begin with its card or level, since a finger cannot hover.
 * @param {BoardProps & {seat: number, children: () => Markup}} props */
export function SeatDetails({ view, seats, seat, story, recent, children }) {
  const [{ bot }, { game }] = [seats[seat], view.edition];
  const rival = rivalOf(game, bot);
  const details = () => {
    const deeds = condense(recent.filter((said) => [said.seat, said.other].includes(seat)));
    const lately = deeds.map((said) => say(said, view.players)).join(" ");
    const level = bot && html`<p><span class="tag">${botName(bot)}</span></p>`;
    const failure = failureOf(story, seat);
    return html`${rival ? html`<${RivalCard} game=${game} rival=${rival} />` : level}
    ${failure && html`<p class="callout">${say(failure)}</p>`}
    ${lately && html`<p class="lately"><b>${t("since")}:</b> ${lately}</p>`} ${children()}`;
  };
  return html`<${Details} title=${view.players[seat]}>${details}<//>`;
}

/** A number that an animation can count, through `--n`. @param {{n: number}} props */
export const Counter = ({ n }) =>
  html`<span class="counter" style=${{ "--n": n }}><span class="unseen">${n}</span></span>`;

/** What has come or gone since the player's last turn. Screen readers were told already.
 * @param {{by?: number}} props */
export const Change = ({ by }) =>
  by
    ? html`<span class=${classes("change", by < 0 && "loss")} aria-hidden="true"
        >${signed(by)}</span
      >`
    : null;

/** Marks a piece as part of the better turn, the worse turn or both. A stack's mark counts how
 * often each turn uses it.
 * @param {Marks} marks @param {string} move @param {number} [copy] */
function markOn(marks, move, copy) {
  const [worse, better] = [marks.worse, marks.better].map((moves) => {
    const count = countOf(moves ?? [], move);
    return copy === undefined ? count : Number(count > copy);
  });
  if (!worse && !better) return null;
  const kind = better > worse ? "better" : better < worse ? "worse" : "both";
  const counts = kind !== "both" && worse + better > 1 && `${worse}→${better}`;
  return html`<span class=${classes("turn-mark", kind, counts && "counted")}>${counts}</span>`;
}

/** A button for a move. With a `refusal` it can still be tapped, and then says why not. `copy`
 * tells apart equal cards. Without `copy`, the button stands for all pieces of that move.
 * @param {{turn: Turn, move: string, copy?: number, refusal?: Phrase | null | false,
 *   chosen?: boolean, look?: string, label?: string, onPick: () => void,
 *   children?: Markup}} props */
export function Choice({ turn, move, copy, refusal, chosen, look, label, onPick, children }) {
  const objection = refusal || (!chosen && turn.offScript(move));
  return html`<button
    class=${classes("choice", look, turn.lesson && !chosen && !objection && "wanted")}
    data-move=${move}
    aria-label=${label}
    aria-pressed=${chosen}
    aria-disabled=${Boolean(objection)}
    disabled=${Boolean(turn.marks)}
    onClick=${() => (objection ? turn.object(objection) : onPick())}
  >
    ${children}${turn.marks && markOn(turn.marks, move, copy)}
  </button>`;
}

/** The button that plays these moves. Each turn gets a new element, so that a late tap misses it.
 * With a `question` it asks first.
 * @param {{turn: Turn, moves: string[], oneByOne?: boolean, refusal?: Phrase | null | false,
 *   question?: string | false, label: string}} props */
export function Confirm({ turn, moves, oneByOne, refusal, question, label }) {
  const objection = refusal || turn.shortOfScript(moves);
  const confirm = () => turn.confirm(moves, oneByOne);
  if (question && !objection)
    return html`<${AskFirst}
      key=${turn.serial}
      title=${label}
      question=${question}
      look="confirm"
      onYes=${confirm}
    />`;
  return html`<button
    key=${turn.serial}
    class=${classes("confirm primary", turn.lesson && !objection && "wanted")}
    aria-disabled=${Boolean(objection)}
    onClick=${() => (objection ? turn.object(objection) : confirm())}
  >
    ${label}
  </button>`;
}

/** What the choice would do, or why it cannot be made.
 * @param {{turn: Turn, names: string[], lines: unknown[]}} props */
export function Consequences({ turn, names, lines }) {
  const { objection, lesson } = turn;
  const element = useRef(/** @type {HTMLElement | null} */ (null));
  // The text is blank until each preview comes. It keeps its height, so that no piece jumps.
  const blank = turn.draft.length > 0 && !turn.settled;
  const kept = { minHeight: blank ? `${element.current?.offsetHeight}px` : "" };
  return html`<p
    ref=${element}
    style=${kept}
    class=${classes("consequences", objection && (lesson ? "nudge" : "objection"))}
    role="status"
  >
    ${objection ? say(objection, names) : lines.filter(Boolean).join(" ")}
  </p>`;
}

/** The phrases with this key. @param {Phrase[]} story @param {string} key */
export const told = (story, key) => story.filter((said) => said.say === key);

/** A heading and a paragraph of the rules.
 * @param {{name: string, facts?: object, also?: unknown[], children?: Markup}} props */
export function Rule({ name, facts, also = [], children }) {
  return html`<h3>${t(`${name}.title`)}</h3>
    <p>${[t(name, facts), ...also].filter(Boolean).join(" ")}</p>
    ${children}`;
}
