// The editor: a new edition of a game, or a saved one.
/** @import {Edition, Shapes} from "../types.js" */
/** @import {Key} from "./fields.js" */
import { GAMES } from "../games/index.js";
import { Refusal, call, useAnswer } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { Errand, Select, Sheet, Upload } from "../shell/controls.js";
import { AboutEdition, packed, shortName } from "../shell/editions.js";
import { attempt } from "../shell/notice.js";
import { editionsOf, stockShelf } from "../shell/shelf.js";
import { Icon, classes, html, sleep, useTitle } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";
import { Deck } from "./deck.js";
import { Draft } from "./draft.js";
import { Faults, faultsOf } from "./faults.js";
import { Field } from "./fields.js";
import { Keeping, save } from "./keeping.js";
import { Using } from "./using.js";

const NAME_LIMIT = 60;
const SECONDS_FOR_A_CHECK = 3;

/** @param {string} id Of a saved edition, or a game's name. */
async function load(id) {
  /** @type {Shapes["SavedEdition"] | undefined} */
  const saved = Object.hasOwn(GAMES, id) ? undefined : await call("GET", `editions/${id}`);
  const game = saved?.edition.game ?? id;
  if (!GAMES[game]) throw new Refusal(404, { say: "error.no_edition" });
  const [keys] = await Promise.all([call("GET", `editions/keys/${game}`), stockShelf()]);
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
  const { edition, saved, checked } = draft;
  const [club, setClub] = useState(saved?.club ?? null);
  const [told, setTold] = useState(
    /** @type {{title: string, faults: {text: string}[]}?} */ (null),
  );
  const [isGuest] = useState(saved && !saved.can_change); // who comes by a link wants to play
  const faults = faultsOf(draft);
  const tellFaults = () => setTold({ title: t("editor.mend"), faults: faultsOf(draft) });
  const ifSound = (/** @type {(edition: Edition) => unknown} */ act) => async () => {
    await Promise.race([draft.checking, sleep(SECONDS_FOR_A_CHECK)]); // else the act itself tells
    const isFaulty = draft.checked.of === draft.edition && draft.checked.faults.length;
    return isFaulty ? tellFaults() : act(draft.edition);
  };
  const readFile = async (/** @type {File} */ file) => {
    const body = { game: edition.game, edition_file: await packed(file) };
    /** @type {Shapes["Checked"] | undefined} */
    const read = await attempt(() => call("POST", "editions/check", { body }));
    if (read?.edition) draft.replace(read.edition);
    else if (read) {
      const faults = read.faults.map((fault) => ({ text: say(fault) }));
      setTold({ title: t("editor.bad_file", { name: file.name }), faults });
    }
  };
  const fields = Object.entries(keys.properties)
    .filter(([name]) => name !== "game" && name !== "name")
    .map(([name, allowed]) => {
      const card = keys.$defs?.[allowed.items?.$ref?.split("/").at(-1) ?? ""];
      return { draft, name, allowed, card };
    });
  const isSaved = saved && !draft.isChanged && club === saved.club;
  const asCopy = !saved?.can_change;
  const parts = html`<div class="stack">
    <${Start} draft=${draft} onFile=${readFile} />
    ${fields.map((field) => field.card && html`<${Deck} ...${field} />`)}
    <section class="panel options">
      <h2>${t("rules")}</h2>
      ${fields.map((field) => !field.card && html`<${Field} ...${field} />`)}
    </section>
  </div>`;
  const uses = html`<div class="stack">
    ${checked.edition && html`<${AboutEdition} ...${checked} />`}
    <${Using} draft=${draft} ifSound=${ifSound} />
    <${Keeping} draft=${draft} ifSound=${ifSound} club=${club} onClub=${setClub} />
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
          ${
            faults.length
              ? html`<button class="plain to-mend" aria-haspopup="dialog" onClick=${tellFaults}>
                  ${t("editor.faults", { n: faults.length })}
                </button>`
              : t(isSaved ? "editor.saved" : "editor.unsaved")
          }
        </p>
        <${Errand} look="primary save" run=${ifSound(() => save(draft, club, asCopy))}>
          ${t(saved && asCopy ? "editor.save_copy" : "editor.save")}
        <//>
      </div>
      ${
        told &&
        html`<${Sheet} title=${told.title} onClose=${() => setTold(null)}>
          ${() => html`<${Faults} faults=${told.faults} />`}
        <//>`
      }
    </main>`;
}

/** @param {{draft: Draft, onFile: (file: File) => void}} props */
function Start({ draft, onFile }) {
  const { edition, saved } = draft;
  const others = editionsOf(edition.game);
  const names = others.map((each) => [each.key, shortName(each.edition)]);
  const copy = (/** @type {string} */ key) => {
    const other = others.find((each) => each.key === key);
    if (other) draft.replace({ ...other.edition, name: edition.name });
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
    <${Faults} faults=${faultsOf(draft, "name")} />
    <div class="buttons even">
      <${Select}
        bare
        label=${t("editor.start_from")}
        value=""
        options=${[["", t("editor.start_from")], ...names]}
        onPick=${copy}
      />
      <${Upload} label=${t("editor.open_file")} accept=".toml,.txt" onFile=${onFile} />
      ${
        saved &&
        draft.version !== saved.version &&
        html`<p class="lesson">
          ${t("editor.outdated")}
          <button onClick=${() => draft.discard()}>${t("editor.discard")}</button>
        </p>`
      }
    </div>
  </section>`;
}
