// An evening's code: five letters that lead to its table.
import { call } from "./api.js";
import { LineForm } from "./controls.js";
import { goTo, linkTo } from "./places.js";
import { attempt } from "./toast.js";
import { html } from "./ui.js";
import { t } from "./words.js";

/** @param {string} typed */
const follow = (typed) =>
  attempt(async () => {
    const code = typed.replace(/\P{L}/gu, "") || "-";
    const { table, token } = await call("GET /codes/{code}", { at: { code }, patient: true });
    goTo(`t/${table}${token ? `#watch=${token}` : ""}`);
    return true;
  });

export const CodeForm = () =>
  html`<div class="code-form">
    <${LineForm} label=${t("code")} action=${t("code.go")} limit="12" onText=${follow} />
  </div>`;

/** Shows a code. `lead` is the key of the text that says where to type it.
 * @param {{lead: string, code: string, shared?: string | null}} props */
export function Code({ lead, code, shared }) {
  const site = linkTo("./", shared).replace(/^https?:\/\/|\/$/g, "");
  return html`<p class="code"><span>${t(lead, { site })}</span> <b translate="no">${code}</b></p>`;
}
