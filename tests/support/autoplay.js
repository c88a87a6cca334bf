// Plays a seat from inside the page, by its controls. That is far quicker than a driver's clicks,
// and the same in every browser.
window.autoplay = (() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const usable = (selector) => all(`${selector}:not([aria-disabled=true], [aria-pressed=true])`);
  const drawn = () => new Promise((wake) => setTimeout(wake));
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const anyOf = (options) => options[Math.floor(random() * options.length)];

  /** Waits for the seat's turn, and gives its phase. Gives "over" at the end of the game. */
  async function phase() {
    for (const limit = Date.now() + 90_000; Date.now() < limit; await drawn()) {
      if (all(".results").length) return "over";
      const [dock] = all(".dock[data-active=true][aria-busy=false]");
      if (dock) return dock.dataset.phase;
    }
    throw new Error("No turn came");
  }

  async function press(control) {
    control.click();
    await drawn();
  }

  async function choose(selector, times) {
    for (let n = 0; n < times && usable(selector).length; n++) {
      await press(anyOf(usable(selector)));
      await phase();
    }
  }

  /** Clicks the cards without waiting, so that the page is redrawn only once. */
  function chooseCards(times, more = []) {
    const cards = usable(".hand .choice").map((card) => [random(), card]);
    const chosen = cards.sort(([a], [b]) => a - b).slice(0, times);
    for (const control of [...chosen.map(([, card]) => card), ...more]) control.click();
  }

  async function turn() {
    const now = await phase();
    if (now === "over") return;
    if (all(".guide").length) await choose(".choice.wanted", Infinity);
    else if (now === "windows") chooseCards(1 + 3 * random());
    else if (now === "safes") chooseCards(4, usable(".pass"));
    else if (now === "buying") await choose(usable(".offer").length ? ".offer" : ".pass", 1);
    else if (now === "picks") await choose(".garage .choice", 1);
    else await choose(".heap.choice", Infinity).then(() => choose(".delivery", Infinity));
    await drawn();
    await phase();
    await press(usable(".confirm")[0]);
  }

  async function finish() {
    while ((await phase()) !== "over") await turn();
  }

  return { phase, press, turn, finish };
})();
