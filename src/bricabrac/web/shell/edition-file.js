/** @import {Edition, Shapes} from "../types.js" */
import { useState } from "../vendor/hooks.js";
import { call } from "./api.js";
import { Sheet, Upload } from "./controls.js";
import { attempt } from "./toast.js";
import { html } from "./ui.js";
import { say, t } from "./words.js";

const LARGEST_FILE = 64 * 1024;

/** With `mild`, the texts are shown as warnings.
 * @param {{texts: string[], mild?: boolean}} props */
export const Problems = ({ texts, mild }) =>
  texts.length > 0 &&
  html`<ul class=${mild ? "doubts" : "problems"}>
    ${texts.map((text) => html`<li>${text}</li>`)}
  </ul>`;

/** A button that reads an edition file, or else lists all its problems.
 * @param {{game: string, label: string, onEdition: (edition: Edition) => void}} props */
export function EditionUpload({ game, label, onEdition }) {
  const [bad, setBad] = useState(/** @type {{name: string, texts: string[]}?} */ (null));
  const read = async (/** @type {File} */ file) => {
    const bytes = new Uint8Array(await file.slice(0, LARGEST_FILE + 1).arrayBuffer());
    const packed = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const body = { game, edition_file: packed };
    /** @type {Shapes["Checked"] | undefined} */
    const found = await attempt(() => call("POST /editions/check", { body }));
    if (found?.edition) onEdition(found.edition);
    else if (found) setBad({ name: file.name, texts: found.faults.map((problem) => say(problem)) });
  };
  return html`<${Upload} label=${label} onFile=${read} /> ${
      bad &&
      html`<${Sheet} title=${t("editor.bad_file", bad)} onClose=${() => setBad(null)}>
        ${() => html`<${Problems} texts=${bad.texts} />`}
      <//>`
    }`;
}
