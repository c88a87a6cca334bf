// Who is in a club, and what an organiser can do about it.
/** @import {Shapes} from "../types.js" */
import { call, useAbout, useAnswer } from "../shell/api.js";
import { AskFirst, LineForm, Opener, Share } from "../shell/controls.js";
import { keepLink, keptLink } from "../shell/new-club.js";
import { attempt } from "../shell/toast.js";
import { goTo, isLoopback, linkTo } from "../shell/places.js";
import { mine } from "../shell/player.js";
import { NAME_LIMIT } from "../shell/starting.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";

/** @typedef {{page: Shapes["ClubPage"], renew: () => Promise<void>}} Props */

/** @param {Props} props @param {() => Promise<unknown>} ask */
const change = ({ renew }, ask) =>
  attempt(async () => {
    await ask();
    await renew();
    return true;
  });

/** @param {{club: string}} at */
const renewLink = (at) => call("POST /clubs/{club}/link", { at }).then(keepLink);

/** @param {Props} props */
export function Members(props) {
  const { club, name, members, organiser: leads } = props.page;
  const me = mine.me?.player;
  const leave = () =>
    attempt(() =>
      call("DELETE /clubs/{club}/members/{player}", { at: { club, player: me ?? "" } }).then(() =>
        goTo("./"),
      ),
    );
  const renamed = (/** @type {string} */ name) =>
    call("PATCH /clubs/{club}", { at: { club }, body: { name } });
  const rename = (/** @type {() => void} */ close) =>
    html`<${LineForm}
      label=${t("club.name")}
      action=${t("club.rename")}
      limit=${NAME_LIMIT}
      start=${name}
      onText=${(/** @type {string} */ name) => change(props, () => renamed(name)).then(close)}
    />`;
  const row = (/** @type {Shapes["Member"]} */ member) =>
    html`<li key=${member.player}>
      <bdi class="who">${member.name}</bdi>
      ${member.player === me && html`<span class="tag">${t("you")}</span>`}
      ${member.organiser && html`<span class="tag">${t("club.organiser")}</span>`}
      ${leads && member.player !== me && html`<${Manage} ...${props} member=${member} />`}
    </li>`;
  return html`<section class="panel members">
    <h2>${t("club.members", { n: members.length })}</h2>
    ${leads ? html`<${Invite} ...${props} />` : html`<p class="aside">${t("club.ask_link")}</p>`}
    <ul class="list">
      ${members.map(row)}
    </ul>
    <div class="buttons even">
      ${leads && html`<${Opener} title=${t("club.rename")}>${rename}<//>`}
      <${AskFirst}
        title=${t("club.leave")}
        question=${t(members.length === 1 ? "club.leave_last" : "club.leave_ask")}
        onYes=${leave}
      />
    </div>
  </section>`;
}

/** @param {Props} props */
function Invite(props) {
  const about = useAbout();
  const own = useAnswer(() => call("GET /me"), []).answer;
  const isAtRisk = own?.devices.length === 1 && !own.recovery_made;
  const key = keptLink(props.page);
  const url = key && about && linkTo(`join#${key}`, about.shared_url);
  const lacking = props.page.link_made ? "club.link_elsewhere" : "club.no_link";
  return html`<p>${t(key ? "club.link_lead" : lacking)}</p>
    ${url && html`<${Share} url=${url} label=${t("club.link")} />`}
    ${url && isLoopback() && !about.shared_url && html`<p class="aside">${t("room.loopback")}</p>`}
    <${AskFirst}
      title=${t("club.renew")}
      question=${t("club.renew_ask")}
      onYes=${() => change(props, () => renewLink(props.page))}
    />
    ${
      isAtRisk &&
      html`<p class="aside">${t("club.no_key")} <a href="me">${t("me.make_key")}</a></p>`
    }`;
}

/** @param {Props & {member: Shapes["Member"]}} props */
function Manage(props) {
  const { player, name, organiser } = props.member;
  const at = { club: props.page.club, player };
  const promote = () => call("PUT /clubs/{club}/organisers/{player}", { at });
  const remove = () =>
    call("DELETE /clubs/{club}/members/{player}", { at }).then((link) => link && keepLink(link));
  const choices = (/** @type {() => void} */ close) => {
    const closeAnd = (/** @type {() => Promise<unknown>} */ ask) => () => {
      close();
      change(props, ask);
    };
    return html`${
        !organiser &&
        html`<${AskFirst}
          title=${t("club.promote")}
          question=${t("club.promote_ask", { name })}
          onYes=${closeAnd(promote)}
        />`
      }
      <${AskFirst}
        title=${t("club.remove")}
        question=${t("club.remove_ask", { name })}
        onYes=${closeAnd(remove)}
      />`;
  };
  return html`<${Opener} title=${t("club.manage", { name })} face=${t("club.change")}
    >${choices}<//
  >`;
}
