// Keeps one whole release for offline play, and receives shared pictures. scripts/pack-site.sh fills in the two constants.

const RELEASE = "%RELEASE%";
const FILES = "%FILES%".split(" ");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites, and other copies of this one, may share the origin's caches. */
const PREFIX = `twenty48 ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;

/** Either every file arrives, or the release before stays in charge. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES].map((file) => new Request(file, { cache: "no-cache" })));
  const page = await (await cache.match("./"))?.text();
  if (!page?.includes(RELEASE)) throw new Error("the host is between two releases");
  await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/index\.html$/, "");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** The manifest's share target. The picture waits in a cache for the page, and never reaches the host. @param {Request} request */
async function receiveShare(request) {
  const { scope } = worker.registration;
  const picture = (await request.formData()).get("picture");
  if (picture instanceof Blob)
    await (await caches.open(`twenty48-shared ${scope}`)).put(request.url, new Response(picture));
  return Response.redirect(`${scope}#/solve`, 303);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET") event.respondWith(respond(request));
  else if (request.url === `${worker.registration.scope}share`) event.respondWith(receiveShare(request));
});
