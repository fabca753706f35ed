// A service worker that lets the editor with no server be opened with no network.

/** @typedef {{ request: Request } & Record<"waitUntil" | "respondWith", (work: Promise<unknown>) => void>} Work */

/**
 * @param {object} worker The service worker's global scope.
 * @param {{ scope: string }} worker.registration
 * @param {() => Promise<void>} worker.skipWaiting
 * @param {(name: string, listener: (event: Work) => void) => void} worker.addEventListener
 * @param {string[]} files
 * @param {string} version Changes with any of them.
 */
export function keepOffline(worker, files, version) {
  const prefix = `waygrid ${worker.registration.scope} `;
  const cacheName = prefix + version;

  worker.addEventListener("install", (event) => {
    // A file that the browser has kept from an older version would not fit the others.
    const requests = files.map((file) => new Request(file, { cache: "no-cache" }));
    event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests).then(() => worker.skipWaiting())));
  });
  worker.addEventListener("activate", (event) => {
    const isOld = (/** @type {string} */ name) => name.startsWith(prefix) && name !== cacheName;
    event.waitUntil(caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))));
  });
  // The network comes first, so that nobody who is online gets an old editor.
  worker.addEventListener("fetch", (event) => {
    const kept = () => caches.match(event.request, { cacheName, ignoreSearch: true });
    event.respondWith(fetch(event.request).catch(async () => (await kept()) ?? Response.error()));
  });
}
