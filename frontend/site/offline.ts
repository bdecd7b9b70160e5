/** The site's part of the service worker. It keeps what is fetched, for when there is no network. */

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Lasting {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener<Kind extends Event>(type: string, listener: (event: Kind) => void): void;
};

const { scope } = self.registration;
const PATIENCE_MS = 4000; // Before the kept copy of a page is shown instead.
const NAMES_ITS_VERSION = /[?&](v|_)=|\/(build|extensions)\/.*\b[0-9a-f]{7,}\.\w+$/;

const openCache = () => caches.open(`alpine ${scope}`).catch(() => undefined);

async function respond(event: Fetching): Promise<Response> {
  const { request } = event;
  const isPage = request.mode === "navigate";
  const neverChanges = !isPage && NAMES_ITS_VERSION.test(request.url);
  const key = neverChanges ? request.url : request.url.replace(/(index\.html)?([?#].*)?$/, "");
  const cache = await openCache();
  const kept = request.cache === "reload" && !isPage ? undefined : await cache?.match(key);
  if (kept && neverChanges) return kept;

  // A host may let browsers keep its files for ten minutes, and a teacher may publish meanwhile.
  // And in the browser's own cache, a second try would wait for a download that has hung.
  const mode = !neverChanges ? "no-cache" : cache ? "no-store" : request.cache;
  const fetched = fetch(request, { cache: mode }).then((response) => {
    if (cache && response.status === 200 && !response.redirected) {
      event.waitUntil(keep(cache, key, response.clone()).catch(() => {}));
    }
    return kept && response.status >= 500 ? kept : response;
  });
  if (!kept) return fetched;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetched.catch(() => kept), late]);
}

async function keep(cache: Cache, key: string, response: Response): Promise<void> {
  await cache.put(key, response);
  if (!key.includes("/static/pyodide/")) return;
  for (const version of await cache.keys(key, { ignoreSearch: true })) {
    if (version.url !== key) await cache.delete(version);
  }
}

/** One of these was fetched before the worker began. */
async function keepFirstPages(): Promise<void> {
  const cache = await openCache();
  const add = async (page: string) => (await cache?.match(page)) ?? cache?.add(page);
  await Promise.allSettled([scope, `${scope}play/`].map(add));
}

self.addEventListener<Lasting>("install", (event) => event.waitUntil(keepFirstPages()));
self.addEventListener<Lasting>("message", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener<Fetching>("fetch", (event) => {
  const { method, url } = event.request;
  const isHeartbeat = url.endsWith("/api/service-worker-heartbeat");
  if (method === "GET" && url.startsWith(scope) && !isHeartbeat) event.respondWith(respond(event));
});

export {};
