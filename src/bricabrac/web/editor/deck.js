// A list of cards, each with some pieces and numbers. A tap on a card opens it.
/** @import {Draft} from "./draft.js" */
/** @import {Key} from "./fields.js" */
import { AskFirst, Sheet } from "../shell/controls.js";
import { keyName } from "../shell/editions.js";
import { mark, marks, stepBack } from "../shell/places.js";
import { classes, html, merge } from "../shell/ui.js";
import { item, sayPile, t } from "../shell/words.js";
import { useLayoutEffect } from "../vendor/hooks.js";
import { Doubts, ProblemsOf, problemsOf, partName } from "./problems.js";
import { Piece, Stepper } from "./fields.js";

/** @typedef {{draft: Draft, name: string, allowed: Key, card: Key}} Props */

/** The key of a card's pieces, and the key of its number. @param {Key} card */
const keysOf = ({ properties }) =>
  ["array", "integer"].map(
    (type) => Object.keys(properties).find((key) => properties[key].type === type) ?? "",
  );

/** @param {Props} props */
export function Deck(props) {
  const { draft, name, allowed, card } = props;
  const [{ game }, cards, [pieces, worth]] = [draft.edition, draft.at([name]), keysOf(card)];
  // The open card is in the address, so that the Back button closes it.
  const open = cards[marks().get("card") ?? -1] ? Number(marks().get("card")) : null;
  const setOpen = (/** @type {number} */ card) => mark({ card }, open === null);
  const close = () => marks().has("card") && stepBack({ card: null });
  const problems = problemsOf(draft, name);
  const hasRoom = cards.length < allowed["x-limits"].high;
  const add = () => {
    draft.set([name], [...cards, { [pieces]: [], [worth]: "" }]);
    setOpen(cards.length);
  };
  const remove = (/** @type {number} */ place) => draft.set([name], cards.toSpliced(place, 1));
  useLayoutEffect(() => {
    const last = open === null && cards.at(-1);
    if (last && !last[pieces].length && last[worth] === "") remove(-1); // it was never filled in
  }, [open === null]);
  const next = () => (open === cards.length - 1 ? add() : setOpen((open ?? 0) + 1));
  const piece = (/** @type {string} */ kind) => html`<${Piece} game=${game} kind=${kind} />`;
  /** @param {any} each @param {number} place */
  const face = (each, place) => {
    const pile = merge(each[pieces].map((/** @type {string} */ kind) => ({ [kind]: 1 })));
    const number = t(`${game}.key.${name}.${worth}.short`, {
      n: each[worth] === "" ? "?" : each[worth],
    });
    const isUnsound = problems.some(({ card }) => card === place);
    const isDoubted = draft.checked.doubts.some(({ card }) => card === place + 1);
    return html`<li>
      <button
        class=${classes("draft-card", isUnsound && "unsound", isDoubted && "doubted")}
        aria-haspopup="dialog"
        onClick=${() => setOpen(place)}
      >
        <span class="unseen">${partName(game, name, place)}: ${sayPile(pile)},</span>
        <span class="head"><span aria-hidden="true">${place + 1}</span><b>${number}</b></span>
        <span class="held"> ${each[pieces].map(piece)} </span>
      </button>
    </li>`;
  };
  const sheet = (/** @type {() => void} */ done) =>
    html`<${Card} ...${props} place=${open} />
      <div class="buttons even">
        <button
          onClick=${() => {
            remove(open ?? -1);
            close();
          }}
        >
          ${t("editor.remove_card")}
        </button>
        <button class="done" onClick=${done}>${t("editor.done")}</button>
        ${
          (hasRoom || open !== cards.length - 1) &&
          html`<button class="primary next" onClick=${next}>
            ${t(open === cards.length - 1 ? "editor.add_card" : "editor.next_card")}
          </button>`
        }
      </div>`;
  return html`<section class="panel deck">
    <h2>${keyName(game, name)} <small>${t("editor.cards", { n: cards.length })}</small></h2>
    <p class="aside">${t(`${game}.key.${name}.lead`)}</p>
    <div class="buttons even">
      ${hasRoom && html`<button class="add" onClick=${add}>${t("editor.add_card")}</button>`}
      ${
        cards.length > 0 &&
        html`<${AskFirst}
          title=${t("editor.clear")}
          question=${t("editor.clear_ask", { n: cards.length })}
          onYes=${() => draft.set([name], [])}
        />`
      }
    </div>
    <ul class="draft-cards">
      ${cards.map(face)}
    </ul>
    <${ProblemsOf} draft=${draft} name=${name} /><${Doubts} draft=${draft} />
    ${
      open !== null &&
      html`<${Sheet} title=${partName(game, name, open)} onClose=${close}>${sheet}<//>`
    }
  </section>`;
}

/** The form for one card. Its rows keep their height, so that nothing moves under a finger.
 * @param {Props & {place: number}} props */
function Card({ draft, name, card, place }) {
  const [{ game }, [pieces, worth]] = [draft.edition, keysOf(card)];
  const [path, allowed] = [[name, place, pieces], card.properties[pieces]];
  /** @type {string[]} */
  const held = draft.at(path);
  const { names } = allowed.items["x-limits"];
  const isFull = held.length >= allowed["x-limits"].high;
  const hint = isFull ? "editor.card_full" : held.length ? "editor.tap_off" : "editor.tap_on";
  const put = (/** @type {string} */ kind) =>
    isFull ||
    draft.set(
      path,
      [...held, kind].sort((a, b) => names.indexOf(a) - names.indexOf(b)),
    );
  return html`<div class="on-card">
      ${held.map(
        (kind, at) =>
          html`<button
            class="bare"
            aria-label=${t("editor.take_off", { item: kind })}
            onClick=${() => draft.set(path, held.toSpliced(at, 1))}
          >
            <${Piece} game=${game} kind=${kind} />
          </button>`,
      )}
    </div>
    <p class="aside hint" role="status">${t(hint, { n: held.length })}</p>
    <div class="palette">
      ${names.map(
        (kind) =>
          html`<button
            class="repeats"
            aria-label=${t("editor.put_on", { item: kind })}
            aria-disabled=${isFull}
            onClick=${() => put(kind)}
          >
            <${Piece} game=${game} kind=${kind} />${item(kind)}
          </button>`,
      )}
    </div>
    <${Stepper}
      draft=${draft}
      path=${[name, place, worth]}
      label=${t(`${game}.key.${name}.${worth}`)}
      allowed=${card.properties[worth]}
    />`;
}
