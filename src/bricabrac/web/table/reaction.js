// Now and then a rival says a few words. They come from the story alone, so they tell no secret.
/** @import {Phrase, State} from "../types.js" */
import { GAMES } from "../games/index.js";
import { preferences } from "../shell/preferences.js";
import { Face, rivalOf } from "../shell/rivals.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

const MOST = 3; // reactions in a game; each rival has at most one
const QUIET = 50; // lines of the log between two reactions

/** @param {State} state @param {Phrase[]} story */
function reactionsIn({ game, seats }, story) {
  /** @type {{line: number, seat: number, key: string, id: string}[]} */
  const reactions = [];
  for (const [place, said] of story.entries()) {
    const { seat = -1, mood } = GAMES[game].moment?.(said, story[place - 1]) ?? {};
    const [id, line] = [rivalOf(game, seats[seat]?.bot)?.id, said.line ?? 0];
    const isTooSoon = reactions.some((each) => each.seat === seat || line < each.line + QUIET);
    if (id && !isTooSoon) reactions.push({ line, seat, id, key: `${game}.rival.${id}.${mood}` });
  }
  return reactions.slice(0, MOST);
}

/** The latest reaction, which fades by itself. Nothing from before the page was opened is shown.
 * @param {{state: State, story: Phrase[]}} props */
export function Reaction({ state, story }) {
  const [opened] = useState(state.view.log.length);
  const reaction = reactionsIn(state, story).at(-1);
  const isFresh = reaction && reaction.line > Math.max(opened, state.view.log.length - QUIET);
  if (!isFresh || !preferences.reactions || state.first_game) return null;
  return html`<p key=${reaction.line} class="reaction" role="status">
    <${Face} game=${state.game} id=${reaction.id} />
    <span><b>${state.players[reaction.seat]}:</b> ${t(reaction.key)}</span>
  </p>`;
}
