// Looks at the table whenever it changes, and notes all that is out of view, cut off or covered.
window.inSight = (() => {
  const PIECES = `.board :is(.name, .score, .card, .shelf, .held, .badge:not(:empty),
    .doorstep .tag, .heap, .token, .berth > :first-child, .order, .order .good, .order-head b,
    .pile-sign > b, .counter),
    .progress :is(h2, li, .gauge > *), .bar > :is(a, button), .last-move > p,
    .dock :is(#prompt, [role=timer], .consequences, button, .caption),
    .results :is(h2, p, .name, td, button, .button)`;
  // The parts of the page and its overlays. None of them may overlap another.
  const LAYERS = `.bar, .last-move, .board, .dock, .results, .chronicle, .notice, .offline, dialog`;
  const FRAMES = `.window, .safe, .stock, .sign, .doorstep, .shop, .yard, .order, .card, .vehicle,
    .bar, .last-move, .board, .orders, .dock, .results`;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const faults = new Map();
  const positions = new Set();

  const boxes = new Map();
  const boxOf = (element) => {
    if (!boxes.has(element)) boxes.set(element, element.getBoundingClientRect().toJSON());
    return boxes.get(element);
  };
  const within = (box, outer) =>
    Math.min(box.left - outer.left, outer.right - box.right) > -1 &&
    Math.min(box.top - outer.top, outer.bottom - box.bottom) > -1;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const nameOf = (element) => element.classList[0] ?? element.localName;

  const hasText = (element) =>
    [...element.childNodes].some((node) => node.data?.trim()) && boxOf(element).width > 1;

  function faultOf(piece, box, mayScroll) {
    if (piece.matches(".consequences") && !piece.textContent.trim()) return null;
    if (!box.width || !box.height || !piece.checkVisibility()) return "hidden";
    if (piece.matches(".name, .caption, h2, p, .dock button:not(.bare)"))
      if (piece.scrollWidth > piece.clientWidth + 1) return "cut off";
    const finger = piece.matches(".dock button") ? 44 : piece.matches("button") ? 24 : 0;
    if (Math.min(box.width, box.height) < finger - 0.5) return "too small";
    if (mayScroll && piece.closest(".orders")) return null;
    if (!within(box, { left: 0, top: 0, right: innerWidth, bottom: innerHeight }))
      return "out of view";
    for (let frame = piece; (frame = frame.parentElement.closest(FRAMES));)
      if (!within(box, boxOf(frame)) && !(piece.matches(".held") && frame.matches(".doorstep")))
        return `spills out of ${nameOf(frame)}`;
    return null;
  }

  function look() {
    const board = document.querySelector(".board, .results");
    if (!board || document.querySelector(".dock[aria-busy=true]")) return;
    const where = `${innerWidth}x${innerHeight} line ${board.dataset.line ?? "last"}`;
    const note = (element, fault) => {
      const name = `${nameOf(element)} ${fault}`;
      if (fault && !faults.has(name)) faults.set(name, `${where}: ${element.textContent.trim()}`);
    };
    positions.add(where);
    boxes.clear();
    const mayScroll = all(".board > .orders > .order").length > api.mostOrders;
    const [pieces, layers] = [PIECES, LAYERS].map((selector) =>
      all(selector).map((element) => [element, boxOf(element)]),
    );
    for (const [piece, box] of pieces) note(piece, faultOf(piece, box, mayScroll));
    if (api.leastText)
      for (const element of all(".screen :not(.unseen, .unseen *)"))
        if (hasText(element) && parseFloat(getComputedStyle(element).fontSize) < api.leastText)
          note(element, "has small text");
    const fixed = pieces.filter(([piece]) => !(mayScroll && piece.closest(".orders")));
    for (const group of [fixed, layers])
      for (const [place, [a, box]] of group.entries())
        for (const [b, other] of group.slice(place + 1))
          if (meet(box, other) && !a.contains(b)) note(a, `is covered by ${nameOf(b)}`);
  }

  const api = {
    mostOrders: 0,
    leastText: 0,
    look,
    report: () => [positions.size, Object.fromEntries(faults)],
  };
  new MutationObserver(look).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["aria-busy"],
  });
  return api;
})();
