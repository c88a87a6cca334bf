// Entering or correcting the result of a game that was played with the box.
/** @import {ListRow} from "../shell/rows.js" */
/** @import {Shapes} from "../types.js" */
import { GAMES } from "../games/index.js";
import { call } from "../shell/api.js";
import { AskFirst, Opener, Select } from "../shell/controls.js";
import { titleOf } from "../shell/rows.js";
import { NAME_LIMIT } from "../shell/starting.js";
import { attempt } from "../shell/toast.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** `row` is the result that is being corrected.
 * @typedef {{page: Shapes["ClubPage"], renew: () => Promise<void>, row?: ListRow,
 *   onSaved?: () => void}} Props */

/** A line of the form. A guest has no `player`, and whoever has no score did not play.
 * @typedef {{player: string | null, name: string, score: string}} Line */

/** @param {Props} props */
export const BoxResult = (props) =>
  html`<${Opener}
    title=${t(props.row ? "box.correct" : "box.enter")}
    look=${props.row ? "correct" : undefined}
  >
    ${(/** @type {() => void} */ close) => html`<${Form} ...${props} close=${close} />`}
  <//>`;

/** The form's lines. People in this result come first, then the players of the latest box game.
 * @param {Props} props @returns {Line[]} */
function linesOf({ page: { members, results }, row }) {
  const scored = (row?.seats ?? []).map(({ name, score }, seat) => ({
    player: row?.box?.players[seat] ?? null,
    name: name ?? "",
    score: String(score),
  }));
  const recent = results.find(({ box }) => box)?.box?.players ?? [];
  const others = members
    .filter(({ player }) => !scored.some((line) => line.player === player))
    .sort((a, b) => Number(recent.includes(b.player)) - Number(recent.includes(a.player)));
  return [...scored, ...others.map(({ player, name }) => ({ player, name, score: "" }))];
}

/** @param {Props & {close: () => void}} props */
function Form(props) {
  const { page, renew, row, close } = props;
  const [game, setGame] = useState((row ?? page.results[0])?.game ?? Object.keys(GAMES)[0]);
  const [lines, setLines] = useState(() => linesOf(props));
  // Read once, as the form opens, so that the server can refuse a correction of a stale result.
  const [corrections] = useState(row?.box?.corrections);
  const [isBusy, setBusy] = useState(false);
  const at = { club: page.club, result: row?.table ?? "" };
  const send = async (/** @type {() => Promise<unknown>} */ ask) => {
    setBusy(true);
    const isDone = await attempt(ask);
    await renew();
    setBusy(false);
    if (!isDone) return;
    close();
    props.onSaved?.();
  };
  const save = (/** @type {Event} */ event) => {
    event.preventDefault();
    const seats = lines
      .filter(({ score }) => score !== "")
      .map(({ player, name, score }) => ({ score: +score, ...(player ? { player } : { name }) }));
    const body = { game, seats };
    send(() =>
      row
        ? call("PUT /clubs/{club}/results/{result}", { at, body: { ...body, corrections } })
        : call("POST /clubs/{club}/results", { at, body }),
    );
  };
  const line = (/** @type {Line} */ own, /** @type {number} */ place) => {
    const type = (/** @type {string} */ key) => (/** @type {any} */ event) =>
      setLines(lines.with(place, { ...own, [key]: event.target.value }));
    const guest = html`<input
      aria-label=${t("box.guest_name")}
      placeholder=${t("box.guest_name")}
      maxlength=${NAME_LIMIT}
      required=${own.score !== ""}
      value=${own.name}
      onInput=${type("name")}
    />`;
    return html`<li key=${place}>
      ${own.player ? html`<bdi class="who">${own.name}</bdi>` : guest}
      <input
        type="number"
        inputmode="numeric"
        min="0"
        max="9999"
        aria-label=${t("box.score_of", { name: own.name || t("guest") })}
        required=${!own.player && own.name !== ""}
        value=${own.score}
        onInput=${type("score")}
      />
    </li>`;
  };
  const addGuest = (/** @type {any} */ { target: { form } }) => {
    setLines([...lines, { player: null, name: "", score: "" }]);
    requestAnimationFrame(() => form.querySelector("li:last-child input").focus());
  };
  return html`<form class="stack box-form" onSubmit=${save}>
      <${Select}
        label=${t("club.game")}
        value=${game}
        options=${Object.keys(GAMES).map((name) => [name, titleOf(name)])}
        onPick=${setGame}
      />
      <p class="aside">${t("box.lead")}</p>
      <ul class="list">
        ${lines.map(line)}
      </ul>
      <div class="buttons even">
        <button type="button" onClick=${addGuest}>${t("box.add_guest")}</button>
        <button class="primary" disabled=${isBusy}>${t("editor.save")}</button>
      </div>
    </form>
    ${
      row &&
      html`<${AskFirst}
        title=${t("box.delete")}
        question=${t("box.delete_ask")}
        onYes=${() => send(() => call("DELETE /clubs/{club}/results/{result}", { at }))}
      />`
    }`;
}
