// Keeps the static editor for use offline. `ssg edit --export` puts its version and its files above this line.

const scope = /** @type {any} */ (self);
const ownCaches = `ssg-editor:${scope.registration.scope}:`;
const cacheName = ownCaches + scope.edition.version;

scope.addEventListener("install", (/** @type {any} */ event) => {
  const requests = scope.edition.files.map(
    (/** @type {string} */ file) => new Request(file, { cache: "no-cache" }),
  );
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
});

// This waits until every tab of the last version has closed, so that no tab mixes the two.
scope.addEventListener("activate", (/** @type {any} */ event) => {
  /** @param {string} name */
  const isOld = (name) => name.startsWith(ownCaches) && !name.startsWith(cacheName);
  event.waitUntil(
    caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name)))),
  );
});

/** @param {Request} request */
async function answerTo(request) {
  const kept = await caches.match(request.url.replace(/\/([?#].*)?$/, "/index.html"), {
    cacheName,
    ignoreSearch: true,
  });
  // Some hosts redirect index.html to its folder, and a browser refuses such an answer for a page.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

scope.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answerTo(event.request)));
