/** @import {Phrase, State} from "../types.js" */

const HEARTBEAT = 3000;
const SILENCE = 8000;
const LONGEST_PAUSE = 4000;
const REFUSED_FOR_GOOD = [4401, 4403, 4404, 4422, 4500];

/** A socket that notices silence, and reconnects by itself. */
export class Socket {
  online = true;
  /** @type {WebSocket | null} */
  #socket = null;
  #heard = 0;
  #pause = 250;
  #timer = 0;
  #heartbeat = setInterval(() => this.#beat(), HEARTBEAT);
  #closed = false;
  #options;

  /** @param {{id: string, greeting: () => object, onState: (state: State) => void,
   *   onRefusal: (phrase: Phrase, final: boolean) => void, onChange: () => void}} options */
  constructor(options) {
    this.#options = options;
    this.#connect();
    addEventListener("offline", () => this.#socket && this.#lose());
    document.addEventListener("visibilitychange", () => this.#beat());
    // A page kept for the Back button is frozen. Its open socket would make the player seem here.
    addEventListener("pagehide", () => this.#hangUp());
    addEventListener("pageshow", (event) => event.persisted && !this.#closed && this.#connect());
  }

  close() {
    this.#closed = true;
    clearInterval(this.#heartbeat);
    this.#hangUp();
  }

  #connect() {
    this.#hangUp();
    const url = new URL(`api/tables/${this.#options.id}/live`, document.baseURI);
    const socket = (this.#socket = new WebSocket(url.href.replace(/^http/, "ws")));
    /** @type {Phrase | undefined} */
    let refusal;
    this.#heard = Date.now();
    socket.onopen = () => socket.send(JSON.stringify(this.#options.greeting()));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#heard = Date.now();
      refusal = message.phrase;
      if (!message.table) return;
      this.online = true;
      this.#pause = 250;
      this.#options.onState(message);
    };
    socket.onclose = ({ code }) => {
      const final = REFUSED_FOR_GOOD.includes(code);
      if (final) this.close();
      else this.#lose();
      if (refusal) this.#options.onRefusal(refusal, final);
    };
  }

  #beat() {
    if (!this.#socket) return;
    // A hidden tab's timers may run only once a minute, so silence there means nothing.
    if (!document.hidden && Date.now() - this.#heard > SILENCE) this.#lose();
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send('{"ping":true}');
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lose() {
    this.#hangUp();
    this.online = false;
    this.#options.onChange();
    this.#timer = setTimeout(() => this.#connect(), this.#pause * (0.5 + Math.random()));
    this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
  }
}
