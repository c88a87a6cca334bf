// Shows what the server pushes. It handles no request and caches nothing, so no page goes stale.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, table } = event.data.json();
  const options = { body, tag: table, renotify: true, icon: "web/icon-192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.tag));
});

/** Home knows the player's tables, and finds the one whose id starts so. @param {string} start */
async function show(start) {
  const { scope } = worker.registration;
  /** @type {any[]} */
  const open = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = open.find(({ url }) => url.startsWith(`${scope}t/${start}`));
  return there ? there.focus() : worker.clients.openWindow(`${scope}#go=${start}`);
}
