// A player's name, devices and keys, and downloading or deleting their data.
/** @import {Shapes} from "../types.js" */
import { call, useAbout, useAnswer, useLatest } from "../shell/api.js";
import { Bar, Lone } from "../shell/bar.js";
import { AskFirst, Copy, Errand, LineForm, Opener, Share, Sheet } from "../shell/controls.js";
import { forgetAll } from "../shell/memory.js";
import { attempt } from "../shell/toast.js";
import { goTo, isLoopback, linkTo } from "../shell/places.js";
import { mine, rename } from "../shell/player.js";
import { preferences } from "../shell/preferences.js";
import { NotifySwitch } from "../shell/push.js";
import { Save, fileAt } from "../shell/saving.js";
import { NAME_LIMIT } from "../shell/starting.js";
import { Icon, html, useTitle } from "../shell/ui.js";
import { date, moment, say, t } from "../shell/words.js";
import { useEffect, useState } from "../vendor/hooks.js";

/** `newKey` is a recovery key that has just been made.
 * @typedef {{account: Shapes["Profile"], renew: () => Promise<void>, newKey: string,
 *   showKey: (key: string) => void}} Props */

export function Account() {
  useTitle(`${t("me")} · Bricabrac`);
  if (mine.me) return html`<${Known} />`;
  return html`<${Bar} />
    <main class="lone panel">
      <h1>${t("home.returning")}</h1>
      <p>${t("me.unknown")}</p>
      <${KeyForm} />
      <p class="aside">${t("me.ask_host")}</p>
    </main>`;
}

function KeyForm() {
  const use = (/** @type {string} */ text) =>
    attempt(async () => {
      const key = text.replace(/.*#/, "").replace(/\s/g, "").slice(0, 200);
      await call("POST /links", { body: { key } });
      goTo(`join#${key}`);
    });
  return html`<${LineForm}
    label=${t("me.key")}
    action=${t("me.use_key")}
    limit="600"
    onText=${use}
  />`;
}

function Known() {
  const { answer: account, refusal, renew } = useLatest(() => call("GET /me"), []);
  const [newKey, showKey] = useState("");
  if (!account) return html`<${Lone} refusal=${refusal?.phrase} />`;
  const props = { account, renew, newKey, showKey };
  return html`<${Bar} />
    <main class="pages">
      <h1>${t("me")}</h1>
      <section class="panel">
        <p>${t("me.lead")}</p>
        <label class="field">
          <span>${t("name")}</span>
          <input
            maxlength=${NAME_LIMIT}
            placeholder=${t("guest")}
            defaultValue=${preferences.name}
            onChange=${(/** @type {any} */ event) => attempt(() => rename(event.target.value))}
          />
        </label>
        <${NotifySwitch} />
      </section>
      <${Devices} ...${props} />
      <${Recovery} ...${props} />
      <${Leaving} ...${props} />
    </main>`;
}

/** @param {() => Promise<unknown>} remove Removes the device or player. @param {string} next */
const leave = (remove, next) =>
  attempt(async () => {
    await remove();
    forgetAll();
    goTo(next);
  });

/** @param {Props} props */
function Devices({ account, renew, showKey }) {
  const [replacement, setReplacement] = useState("");
  const isOnlyWay = account.devices.length === 1 && !account.recovery_made;
  /** @param {string} device @param {boolean} lost */
  const remove = (device, lost) =>
    call("DELETE /me/devices/{device}", { at: { device }, query: { lost } });
  /** @param {string} device @param {boolean} lost */
  const removeOther = (device, lost) =>
    attempt(async () => {
      const { key } = Object(await remove(device, lost));
      if (key) {
        setReplacement(key);
        showKey(key); // in case the sheet is closed too soon
      }
      await renew();
    });
  const row = (/** @type {Shapes["Device"]} */ { id, label, added, seen }) => {
    const here = id === account.device;
    const name = label || t("me.device");
    const button = { title: t("me.remove", { name }), face: t("remove") };
    const removal = here
      ? html`<${AskFirst}
          ...${button}
          question=${t(isOnlyWay ? "me.remove_last" : "me.remove_own")}
          onYes=${() => leave(() => remove(id, false), "./")}
        />`
      : html`<${WasItLost} ...${button} onAnswer=${removeOther.bind(null, id)} />`;
    return html`<li key=${id}>
      <span class="lines">
        <b><bdi>${name}</bdi> ${here && html`<span class="tag">${t("me.this_device")}</span>`}</b>
        <small>${t("me.dates", { added: moment(1000 * added), seen: date(1000 * seen) })}</small>
      </span>
      <${DeviceName} device=${id} name=${name} renew=${renew} />
      ${removal}
    </li>`;
  };
  return html`<section class="panel">
    <h2>${t("me.devices")}</h2>
    <ul class="list devices">
      ${account.devices.map(row)}
    </ul>
    <div class="buttons even">
      <${Opener} title=${t("me.add_device")} look="primary"
        >${() => html`<${DeviceLink} account=${account} renew=${renew} />`}<//
      >
      <${Opener} title=${t("me.have_key")}>
        ${() =>
          html`<p>${t("me.unknown")}</p>
            <${KeyForm} />`}
      <//>
    </div>
    ${
      replacement &&
      html`<${Sheet} title=${t("me.replaced")} onClose=${() => setReplacement("")}>
        ${() =>
          html`<p>${t("me.replaced_lead")} ${t("me.key_now")}</p>
            <${Copy} text=${replacement} label=${t("me.replaced")} rows="2" />`}
      <//>`
    }
  </section>`;
}

/** @param {{device: string, name: string, renew: () => Promise<void>}} props */
function DeviceName({ device, name, renew }) {
  const form = (/** @type {() => void} */ close) => {
    const send = (/** @type {string} */ name) =>
      attempt(async () => {
        await call("PATCH /me/devices/{device}", { at: { device }, body: { name } });
        await renew();
        close();
        return true;
      });
    const words = { label: t("me.device_name"), action: t("club.rename") };
    return html`<${LineForm} ...${words} limit=${NAME_LIMIT} start=${name} onText=${send} />`;
  };
  const face = html`<${Icon} name="pen" />`;
  return html`<${Opener} title=${t("me.rename", { name })} look="plain" face=${face}>${form}<//>`;
}

/** @param {{title: string, face: string, onAnswer: (lost: boolean) => void}} props */
function WasItLost({ title, face, onAnswer }) {
  const ask = (/** @type {() => void} */ close) => {
    const answer = (/** @type {boolean} */ lost) => () => {
      close();
      onAnswer(lost);
    };
    return html`<p>${t("me.remove_ask")}</p>
      <button onClick=${answer(false)}>${t("me.not_lost")}</button>
      <p class="aside">${t("me.not_lost_means")}</p>
      <button onClick=${answer(true)}>${t("me.lost")}</button>
      <p class="aside">${t("me.lost_means")}</p>`;
  };
  return html`<${Opener} title=${title} face=${face}>${ask}<//>`;
}

/** @param {Props} props */
function DeviceLink({ account: { devices }, renew }) {
  const [before] = useState(devices.map(({ id }) => id));
  useEffect(() => {
    const timer = setInterval(renew, 2000);
    return () => clearInterval(timer);
  }, []);
  const about = useAbout();
  const { answer, refusal } = useAnswer(() => call("POST /me/devices"), []);
  const url = answer && about && linkTo(`join#${answer.key}`, about.shared_url);
  if (devices.some(({ id }) => !before.includes(id)))
    return html`<p role="status" class="added">${t("me.added")}</p>`;
  return html`<p>${t("me.add_lead")}</p>
    ${url && html`<${Share} url=${url} label=${t("me.device_link")} />`}
    ${url && isLoopback() && !about.shared_url && html`<p class="aside">${t("room.loopback")}</p>`}
    ${refusal && html`<p role="alert">${say(refusal.phrase)}</p>`}`;
}

/** @param {Props} props */
function Recovery({ account: { recovery_made: made }, renew, newKey: key, showKey }) {
  const make = () =>
    attempt(async () => {
      showKey((await call("POST /me/recovery")).key);
      await renew();
    });
  const status = key ? "me.key_now" : made ? "me.key_made" : "me.no_key";
  const action = made
    ? html`<${AskFirst} title=${t("me.new_key")} question=${t("me.new_key_ask")} onYes=${make} />`
    : html`<${Errand} look="primary" run=${make}>${t("me.make_key")}<//>`;
  return html`<section class="panel">
    <h2>${t("me.recovery")}</h2>
    <p role="status">${t(status, { day: date(1000 * (made ?? 0)) })}</p>
    ${key ? html`<${Copy} text=${key} label=${t("me.recovery")} rows="2" />` : action}
  </section>`;
}

/** @param {Props} props */
function Leaving({ account: { backups } }) {
  const remembered = backups ? t("me.backups", { n: backups }) : t("me.backups_own");
  return html`<section class="panel">
    <h2>${t("me.data")}</h2>
    <p>${t("me.data_lead")}</p>
    <div class="buttons even">
      <${Save} make=${() => fileAt("me/archive", "bricabrac.zip")}>${t("me.download")}<//>
      <${AskFirst}
        title=${t("me.delete")}
        question="${t("me.delete_ask")} ${remembered}"
        onYes=${() => leave(() => call("DELETE /me"), "./#deleted")}
      />
    </div>
  </section>`;
}
