// Shows what the server pushes, and a page of our own when there is no network. It keeps no copy of
// any other page, so none goes stale.

const worker = /** @type {any} */ (self);
const OFFLINE = "OFFLINE_PAGE"; // the server puts offline.html here

worker.addEventListener("install", () => worker.skipWaiting());

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.mode !== "navigate" || request.url.includes("/api/")) return;
  const headers = { "content-type": "text/html; charset=utf-8" };
  event.respondWith(fetch(request).catch(() => new Response(OFFLINE, { status: 503, headers })));
});

worker.addEventListener("push", (/** @type {any} */ event) => {
  event.waitUntil(tell(event.data.json()));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(show(event.notification.data));
});

/** Safari ignores `tag`, so the table's earlier message is closed by hand.
 * @param {{title: string, body: string, table: string}} message */
async function tell({ title, body, table }) {
  /** @type {Notification[]} */
  const shown = await worker.registration.getNotifications().catch(() => []);
  for (const earlier of shown) if (earlier.data === table) earlier.close();
  const options = { body, data: table, tag: table, renotify: true, icon: "web/icon-192.png" };
  await worker.registration.showNotification(title, options);
}

/** Opens the table whose id begins with `start`. The home page finds the whole id.
 * @param {string} start */
async function show(start) {
  const { scope } = worker.registration;
  /** @type {any[]} */
  const open = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = open.find(({ url }) => url.startsWith(`${scope}t/${start}`));
  return there ? there.focus() : worker.clients.openWindow(`${scope}#go=${start}`);
}
