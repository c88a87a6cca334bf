/** @import {Markup} from "../types.js" */
/** @import {Refusal} from "./api.js" */
import { useLayoutEffect, useRef, useState } from "../vendor/hooks.js";
import { call, useAnswer } from "./api.js";
import { closeOnBack } from "./places.js";
import { Toast } from "./toast.js";
import { isSettling } from "./taps.js";
import { Icon, html } from "./ui.js";
import { say, t } from "./words.js";

/** Shown in place of an answer that has not come. @param {{refusal?: Refusal}} props */
export const Pending = ({ refusal }) =>
  html`<p role="status">${refusal ? say(refusal.phrase) : t("connecting")}</p>`;

/** A dialog. Its child is a function that takes `close` and gives the content.
 * @param {{title: string, onClose: () => void, children: (close: () => void) => Markup}} props */
export function Sheet({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const [opened] = useState(performance.now());
  const close = () => dialog.current?.close();
  useLayoutEffect(() => {
    dialog.current?.showModal();
    return closeOnBack(close);
  }, []);
  const closeFromOutside = (/** @type {Event} */ { target }) =>
    target === dialog.current && !isSettling(opened) && close();
  return html`<dialog
    ref=${dialog}
    aria-label=${title}
    onClose=${onClose}
    onClick=${closeFromOutside}
  >
    <div class="sheet">
      <div class="sheet-head">
        <h2>${title}</h2>
        <button class="plain" aria-label=${t("close")} onClick=${close}>
          <${Icon} name="close" />
        </button>
      </div>
      ${children(close)}
    </div>
    <${Toast} />
  </dialog>`;
}

/** A button that opens a sheet.
 * @param {{title: string, heading?: string, face?: Markup, look?: string,
 *   children: (close: () => void) => Markup}} props */
export function Opener({ title, heading = title, face, look, children }) {
  const [open, setOpen] = useState(false);
  return html`<button
      class=${look}
      aria-label=${title}
      aria-haspopup="dialog"
      onClick=${() => setOpen(true)}
    >
      ${face ?? title}
    </button>
    ${open && html`<${Sheet} title=${heading} onClose=${() => setOpen(false)}>${children}<//>`}`;
}

/** A button that is disabled until `run` has finished.
 * @param {{look?: string, run: () => Promise<unknown>, children: Markup}} props */
export function Errand({ look, run, children }) {
  const [busy, setBusy] = useState(false);
  const click = async () => {
    setBusy(true);
    await run().finally(() => setBusy(false));
  };
  return html`<button class=${look} disabled=${busy} onClick=${click}>${children}</button>`;
}

/** A sheet's content: a question, and its two answers.
 * @param {string} question @param {() => void} onYes @param {[string, string]} answers */
export const asking =
  (question, onYes, answers = [t("no"), t("yes")]) =>
  (/** @type {() => void} */ close) => {
    const yes = () => {
      close();
      onYes();
    };
    return html`<p>${question}</p>
      <div class="buttons even">
        <button onClick=${close}>${answers[0]}</button>
        <button class="primary yes" onClick=${yes}>${answers[1]}</button>
      </div>`;
  };

/** A button for what cannot be undone. It asks first.
 * @param {{title: string, question: string, look?: string, face?: Markup,
 *   answers?: [string, string], onYes: () => void}} props */
export const AskFirst = ({ title, question, look, face, answers, onYes }) =>
  html`<${Opener} title=${title} look=${look} face=${face}>${asking(question, onYes, answers)}<//>`;

/** @param {{label: string, value: unknown, options: [unknown, string][],
 *   onPick: (value: string) => void, disabled?: boolean, bare?: boolean}} props */
export function Select({ label, value, options, onPick, disabled, bare }) {
  return html`<label class="field">
    <span class=${bare && "unseen"}>${label}</span>
    <select
      aria-label=${label}
      value=${String(value)}
      disabled=${disabled}
      onChange=${(/** @type {any} */ event) => onPick(event.target.value)}
    >
      ${options.map(([key, text]) => html`<option value=${String(key)}>${text}</option>`)}
    </select>
  </label>`;
}

/** @param {{label: string, on: boolean, onFlip: (on: boolean) => void,
 *   disabled?: boolean}} props */
export function Switch({ label, on, onFlip, disabled }) {
  return html`<label class="switch">
    <input
      type="checkbox"
      checked=${on}
      disabled=${disabled}
      onChange=${() => onFlip(!on)}
    />${label}
  </label>`;
}

/** A file picker. It accepts every type, since an iPhone greys out unknown types such as TOML.
 * @param {{label: string, onFile: (file: File) => void}} props */
export function Upload({ label, onFile }) {
  const choose = (/** @type {any} */ { target }) => {
    if (target.files[0]) onFile(target.files[0]);
    target.value = "";
  };
  return html`<label class="button"
    >${label}<input class="unseen" type="file" onChange=${choose}
  /></label>`;
}

/** A text field and its button. Texts are sent in order. If `onText` gives a falsy value, the text
 * is put back into the field.
 * @param {{label: string, action: string, limit: number, start?: string, look?: string,
 *   onText: (text: string) => Promise<unknown>}} props */
export function LineForm({ label, action, limit, start = "", look, onText }) {
  const sending = useRef(Promise.resolve());
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => void (input.current && (input.current.value = start.trim())), []);
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const field = /** @type {HTMLInputElement} */ (input.current);
    const text = field.value;
    field.value = "";
    sending.current = sending.current.then(async () => {
      if (!(await onText(text))) field.value = `${text} ${field.value}`.trim();
    });
  };
  return html`<form class="line" onSubmit=${submit}>
    <input ref=${input} required aria-label=${label} placeholder=${label} maxlength=${limit} />
    <button class=${look}>${action}</button>
  </form>`;
}

/** A text with a button to copy it. With `rows`, the text wraps.
 * @param {{text: string, label: string, rows?: number}} props */
export function Copy({ text, label, rows }) {
  const [copied, setCopied] = useState("");
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const copy = () => {
    field.current?.select();
    // The clipboard API is missing on a plain http:// address in the home network.
    setCopied(document.execCommand("copy") ? text : "");
  };
  return html`<div class="line">
    <${rows ? "textarea" : "input"}
      ref=${field}
      readonly
      rows=${rows}
      aria-label=${label}
      value=${text}
    />
    <button onClick=${copy}>${t(copied === text ? "share.copied" : "share.copy")}</button>
  </div>`;
}

/** @param {{url: string, ask?: (body: {text: string}) => Promise<string[]>}} props */
export function Qr({ url, ask = (body) => call("POST /qr", { body }) }) {
  const rows = useAnswer(() => ask({ text: url }), [url]).answer ?? [];
  const dots = rows.flatMap((row, y) =>
    [...row].map((dot, x) => (dot === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<svg
    class="qr"
    role="img"
    aria-label=${t("share.qr")}
    viewBox="-4 -4 ${rows.length + 8} ${rows.length + 8}"
  >
    <path d=${dots.join("")} />
  </svg>`;
}

/** A link to copy, and its QR code. @param {{url: string, label: string}} props */
export const Share = ({ url, label }) =>
  html`<div class="share"><${Qr} url=${url} /><${Copy} text=${url} label=${label} /></div>`;

/** A text to copy, or to send through the device's share dialog if it has one.
 * @param {{text: string, label: string}} props */
export function Message({ text, label }) {
  const send = () => navigator.share({ text }).catch(() => {});
  return html`<${Copy} text=${text} label=${label} rows="8" /> ${
      "share" in navigator &&
      html`<button class="primary" onClick=${send}>${t("share.send")}</button>`
    }`;
}

/** A folded section. Its content is rendered, and so asks the server, only once it is opened.
 * @param {{title: string, children: () => Markup}} props */
export function Fold({ title, children }) {
  const [opened, setOpened] = useState(false);
  return html`<details onToggle=${() => setOpened(true)}>
    <summary>${title}</summary>
    ${opened && children()}
  </details>`;
}
