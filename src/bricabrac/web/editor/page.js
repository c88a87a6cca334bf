// The editor: a new edition of a game, or a saved one.
/** @import {Edition, Shapes} from "../types.js" */
/** @import {Key} from "./fields.js" */
import { GAMES } from "../games/index.js";
import { Refusal, call, useAnswer } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Errand, Select, Sheet, asking } from "../shell/controls.js";
import { EditionUpload } from "../shell/edition-file.js";
import { AboutEdition, same, shortName } from "../shell/editions.js";
import { editionsOf, stockShelf } from "../shell/shelf.js";
import { Icon, classes, html, sleep, useTitle } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";
import { Deck } from "./deck.js";
import { Draft, keptDraft } from "./draft.js";
import { Doubts, ProblemsOf, problemsOf } from "./problems.js";
import { Field } from "./fields.js";
import { Keeping, NAME_LIMIT, TwoVersions, save } from "./keeping.js";
import { Using } from "./using.js";

const SECONDS_FOR_A_CHECK = 3;

/** @param {string} id A saved edition's id, or a game's name. */
async function load(id) {
  const kept = keptDraft(id)?.edition; // a draft outlasts an edition that was deleted elsewhere
  const unlessKept = (/** @type {Refusal} */ refusal) => {
    if (refusal.status !== 404 || !kept) throw refusal;
    return undefined;
  };
  const saved = Object.hasOwn(GAMES, id)
    ? undefined
    : await call("GET /editions/{edition}", { at: { edition: id } }).catch(unlessKept);
  const game = (saved?.edition ?? kept)?.game ?? id;
  if (!GAMES[game]) throw new Refusal(404, { say: "error.no_edition" });
  const [keys] = await Promise.all([
    call("GET /editions/keys/{game}", { at: { game } }),
    stockShelf(),
  ]);
  const start = saved?.edition ?? { ...GAMES[game].editions[0], name: t("editor.first_name") };
  return { draft: new Draft(id, start, saved), keys };
}

/** @param {{id?: string}} props */
export function EditionPage({ id = "" }) {
  const { answer, refusal } = useAnswer(() => load(id), []);
  useTitle(`${answer?.draft.saved?.edition.name ?? t("edition.make")} · Bricabrac`);
  return answer ? html`<${Editor} ...${answer} />` : html`<${Lone} refusal=${refusal?.phrase} />`;
}

/** @param {{draft: Draft, keys: Key}} props */
function Editor({ draft, keys }) {
  const { edition, saved, checked, club } = draft;
  const [sheet, setSheet] = useState(draft.isOutdated ? "versions" : "");
  const close = () => setSheet("");
  // Someone who comes by a link wants to play first.
  const [isGuest] = useState(saved && !saved.can_change);
  const problems = problemsOf(draft);
  const n = problems.length || checked.doubts.length;
  const tellProblems = () => setSheet("problems");
  const ifSound = (/** @type {(edition: Edition) => unknown} */ act) => async () => {
    // If the check is late, the action's own refusal names the problems.
    await Promise.race([draft.checking, sleep(SECONDS_FOR_A_CHECK)]);
    const isUnsound = draft.checked.of === draft.edition && draft.checked.faults.length;
    return isUnsound ? tellProblems() : act(draft.edition);
  };
  const keep = (/** @type {boolean} */ asCopy) =>
    ifSound(async () => {
      await save(draft, asCopy ? (draft.chosenClub ?? null) : club, asCopy);
      setSheet(draft.isOutdated ? "versions" : "");
    });
  const fields = Object.entries(keys.properties)
    .filter(([name]) => name !== "game" && name !== "name")
    .map(([name, allowed]) => {
      const card = keys.$defs?.[allowed.items?.$ref?.split("/").at(-1) ?? ""];
      return { draft, name, allowed, card };
    });
  const isSaved = saved && !draft.isChanged && (!saved.can_change || club === saved.club);
  const asCopy = !saved?.can_change || Boolean(saved.club && saved.club !== club);
  const status = isSaved ? (asCopy ? "editor.shared" : "editor.saved") : "editor.unsaved";
  const parts = html`<div class="stack">
    <${Start} draft=${draft} />
    ${fields.map((field) => field.card && html`<${Deck} ...${field} />`)}
    <section class="panel options">
      <h2>${t("rules")}</h2>
      ${fields.map((field) => !field.card && html`<${Field} ...${field} />`)}
    </section>
  </div>`;
  const uses = html`<div class="stack">
    ${saved && !saved.can_change && html`<${OwnDraft} draft=${draft} />`}
    ${checked.edition && html`<${AboutEdition} edition=${checked.edition} />`}
    <${Using} draft=${draft} ifSound=${ifSound} />
    <${Keeping} draft=${draft} ifSound=${ifSound} />
  </div>`;
  return html`<${Bar} edition=${checked.edition ?? draft.start} label=${t("editor.title")} />
    <main class=${classes("editor", isGuest && "guest")}>
      ${isGuest ? [uses, parts] : [parts, uses]}
      <div class="editor-foot" aria-busy=${checked.of !== edition}>
        <button
          class="repeats"
          aria-disabled=${!draft.canUndo}
          aria-label=${t("editor.undo")}
          title=${t("editor.undo")}
          onClick=${() => draft.undo()}
        >
          <${Icon} name="undo" />
        </button>
        <p role="status">
          ${!problems.length && t(status)}
          ${
            n > 0 &&
            html`<button class="plain to-mend" aria-haspopup="dialog" onClick=${tellProblems}>
              ${t(problems.length ? "editor.problems" : "editor.doubts", { n })}
            </button>`
          }
        </p>
        <${Errand} look="primary save" run=${keep(asCopy)}>
          ${t(saved && asCopy ? "editor.save_copy" : "editor.save")}
        <//>
      </div>
      ${
        sheet === "problems" &&
        html`<${Sheet}
          title=${t(problems.length ? "editor.mend" : "editor.doubted")}
          onClose=${close}
        >
          ${() => html`<${ProblemsOf} draft=${draft} /><${Doubts} draft=${draft} />`}
        <//>`
      }
      ${
        sheet === "versions" &&
        draft.isOutdated &&
        html`<${TwoVersions} draft=${draft} saveCopy=${keep(true)} onClose=${close} />`
      }
    </main>`;
}

/** The player's changes to somebody else's edition. @param {{draft: Draft}} props */
function OwnDraft({ draft }) {
  if (!draft.apart && !draft.isChanged) return null;
  const { apart } = draft;
  const discard = () => (apart ? draft.settleApart(false) : draft.discard());
  return html`<section class="panel own-draft">
    <p>${t(apart ? "editor.apart" : "editor.own_draft")}</p>
    <div class="buttons even">
      ${
        apart &&
        html`<button onClick=${() => draft.settleApart(true)}>${t("editor.open_draft")}</button>`
      }
      <button key=${!apart} onClick=${discard}>${t("editor.discard_draft")}</button>
    </div>
  </section>`;
}

/** @param {{draft: Draft}} props */
function Start({ draft }) {
  const { edition } = draft;
  const [proposed, propose] = useState(/** @type {Edition | null} */ (null));
  const hasWork = !same({ ...edition, name: "" }, { ...draft.start, name: "" });
  const begin = (/** @type {Edition} */ other) => (hasWork ? propose(other) : draft.replace(other));
  const others = editionsOf(edition.game);
  const names = others.map((each) => [each.key, shortName(each.edition)]);
  const copy = (/** @type {string} */ key) => {
    const other = others.find((each) => each.key === key);
    if (other) begin({ ...other.edition, name: edition.name });
  };
  return html`<section class="panel">
    <label class="field"
      ><span>${t("editor.name")}</span>
      <input
        maxlength=${NAME_LIMIT}
        value=${edition.name}
        onInput=${(/** @type {any} */ { target }) => draft.set(["name"], target.value, true)}
      />
    </label>
    <${ProblemsOf} draft=${draft} name="name" />
    <div class="buttons even">
      <${Select}
        bare
        label=${t("editor.start_from")}
        value=""
        options=${[["", t("editor.start_from")], ...names]}
        onPick=${copy}
      />
      <${EditionUpload} game=${edition.game} label=${t("editor.open_file")} onEdition=${begin} />
    </div>
    ${
      proposed &&
      html`<${Sheet} title=${t("editor.replace")} onClose=${() => propose(null)}>
        ${asking(t("editor.replace_ask"), () => draft.replace(proposed))}
      <//>`
    }
  </section>`;
}
