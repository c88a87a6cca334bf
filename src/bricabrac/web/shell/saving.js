// Handing a file to the player.
import { Refusal } from "./api.js";
import { Errand } from "./controls.js";
import { isHomeScreenApp } from "./installing.js";
import { attempt } from "./toast.js";
import { html } from "./ui.js";
import { useRef } from "../vendor/hooks.js";

/** Fetches a file from the API. @param {string} path @param {string} name */
export async function fileAt(path, name) {
  const response = await fetch(`api/${path}`).catch(() => null);
  if (!response) throw new Refusal(0, { say: "error.offline" });
  if (!response.ok) throw new Refusal(response.status, (await response.json()).phrase);
  const blob = await response.blob();
  return new File([blob], name, { type: blob.type });
}

/** A button that downloads a file. In an iPhone's Home Screen app a download leaves no way back, so
 * there the file is shared. Sharing must closely follow a tap. If the file comes too late, it is
 * kept for the next tap.
 * @param {{make: () => Promise<File | undefined>, children: import("../types.js").Markup}} props */
export function Save({ make, children }) {
  const unshared = useRef(/** @type {File | undefined} */ (undefined));
  const save = async () => {
    const file = unshared.current ?? (await make());
    unshared.current = undefined;
    if (!file) return;
    if (!isHomeScreenApp() || !navigator.canShare?.({ files: [file] })) return download(file);
    await navigator.share({ files: [file] }).catch((error) => {
      if (error.name !== "NotAllowedError") return; // the player has closed the sheet
      unshared.current = file;
      throw new Refusal(422, { say: "save.again" });
    });
  };
  return html`<${Errand} look="download" run=${() => attempt(save)}>${children}<//>`;
}

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
}
