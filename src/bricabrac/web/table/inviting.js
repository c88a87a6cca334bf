// The link that brings friends to a waiting room.
/** @import {Shapes, State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAbout, useAnswer } from "../shell/api.js";
import { Code } from "../shell/codes.js";
import { Share } from "../shell/controls.js";
import { isLoopback, linkTo } from "../shell/places.js";
import { isOwn } from "../shell/seats.js";
import { html } from "../shell/ui.js";
import { t } from "../shell/words.js";
import { BigScreen } from "./big-screen.js";

/** @param {{feed: Feed, state: State}} props */
export function Inviting({ feed, state }) {
  const [about, { code }] = [useAbout(), state];
  const lead = about?.closed && !state.club ? "code.invited" : "code.lead";
  return html`<section class="panel">
    <h2>${t("room.invite")}</h2>
    ${state.club && html`<p class="aside">${t("room.club")}</p>`}
    ${about && html`<${Link} feed=${feed} state=${state} about=${about} />`}
    ${code && html`<${Code} lead=${lead} code=${code} shared=${about?.shared_url} />`}
    <${BigScreen} feed=${feed} state=${state} />
  </section>`;
}

/** On a closed server the link holds an invitation too. A club's members need none.
 * @param {{feed: Feed, state: State, about: Shapes["About"]}} props */
function Link({ feed, state, about }) {
  const admits = about.closed && !state.club && isOwn(feed.token ?? "");
  const key = async () => (admits ? `#invite=${(await feed.call("POST /invitation")).key}` : "");
  const { answer: marks, refusal } = useAnswer(key, [admits]);
  const url = linkTo(`t/${state.table}${marks ?? ""}`, about.shared_url);
  if (marks === undefined && !refusal) return null;
  return html`<${Share} url=${url} label=${t("room.link")} />
    ${marks && html`<p class="aside">${t("room.admits")}</p>`}
    ${isLoopback() && !about.shared_url && html`<p class="aside">${t("room.loopback")}</p>`}`;
}
