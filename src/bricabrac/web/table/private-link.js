// A link that is the key to a seat.
/** @import {State} from "../types.js" */
/** @import {Feed} from "./feed.js" */
import { useAbout, useAnswer } from "../shell/api.js";
import { AskFirst, Errand, Opener, Share } from "../shell/controls.js";
import { isLasting } from "../shell/memory.js";
import { attempt } from "../shell/toast.js";
import { linkTo } from "../shell/places.js";
import { adopt, mine } from "../shell/player.js";
import { dropToken, isOwn } from "../shell/seats.js";
import { Icon, changed, html } from "../shell/ui.js";
import { say, t } from "../shell/words.js";
import { useState } from "../vendor/hooks.js";

/** @param {{feeds: Feed[]}} props */
function PrivateLink({ feeds }) {
  const shared = useAbout()?.shared_url;
  const lend = async (/** @type {Feed} */ feed) => (await feed.call("POST /link")).token;
  const { answer, refusal } = useAnswer(() => Promise.all(feeds.map(lend)), [feeds[0]]);
  const url = answer && linkTo(`t/${feeds[0].id}#seat=${answer.join(",")}`, shared);
  return html`<p>${t("seat.move_lead")}</p>
    ${url && html`<${Share} url=${url} label=${t("seat.link")} />`}
    ${refusal && html`<p role="alert">${say(refusal.phrase)}</p>`}`;
}

/** @param {{feed: Feed, state: State, close: () => void}} props */
export function MoveSeat({ feed, state, close }) {
  const token = feed.token ?? "";
  const leaveDevice = () => {
    close();
    attempt(async () => {
      feed.isLeaving = true;
      if (isOwn(token)) await feed.call("DELETE /owner");
      dropToken(state.table, token);
      changed();
    });
  };
  return html`${
      isOwn(token) && html`<p>${t("seat.add_device")} <a href="me">${t("me.add_device")}</a></p>`
    }
    <${PrivateLink} feeds=${[feed]} />
    ${
      !(isOwn(token) && (state.club || state.deal || state.rung)) &&
      html`<${AskFirst}
        title=${t("seat.remove")}
        question=${t("seat.remove_ask", { seat: state.seat }, state.players)}
        onYes=${leaveDevice}
      />`
    }`;
}

/** Warns that a reload would lose the seat, in a browser with neither a cookie nor storage.
 * @param {{feeds: Feed[], state: State}} props */
export function Unkept({ feeds, state }) {
  const [heard, setHeard] = useState(false);
  const loose = feeds.filter(({ token }) => token && !isOwn(token));
  const inDanger = loose.length > 0 && !isLasting() && state.status !== "over";
  if (!inDanger || heard) return null;
  return html`<div class="toast unkept">
    <p role="alert">${t("seat.unkept")}</p>
    <${Opener} title=${t("seat.link")}>${() => html`<${PrivateLink} feeds=${loose} />`}<//>
    <button class="plain" aria-label=${t("close")} onClick=${() => setHeard(true)}>
      <${Icon} name="close" />
    </button>
  </div>`;
}

/** Offers the player a seat that came by a link and has no owner.
 * @param {{feeds: Feed[], state: State}} props */
export function Offer({ feeds, state }) {
  const [declined, setDeclined] = useState(false);
  const feed = feeds.find(({ token }) => token && mine.offered?.includes(token));
  if (!feed || declined || !navigator.cookieEnabled) return null;
  const take = () =>
    attempt(async () => {
      feed.isLeaving = true; // adopting the seat ends its link
      await adopt([feed.token ?? ""]);
      location.reload();
    });
  return html`<div class="toast invitation offer">
    <p role="status">${t("seat.offer", { seat: feed.shown?.seat }, state.players)}</p>
    <${Errand} run=${take}>${t("seat.adopt")}<//>
    <button class="plain" aria-label=${t("close")} onClick=${() => setDeclined(true)}>
      <${Icon} name="close" />
    </button>
  </div>`;
}
