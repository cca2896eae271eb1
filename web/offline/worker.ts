// The service worker. The network comes first, so a new release shows at once; a whole copy of the site stands behind it.

/** Both are set by bundle.mjs. The digest changes with any file, and so has the browser install this again. */
declare const SITE_FILES: string[];
declare const SITE_DIGEST: string;

// TypeScript cannot load a service worker's types beside the DOM's.
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: { waitUntil(work: Promise<void>): void }) => void): void;
  addEventListener(type: "fetch", listener: (event: { request: Request; respondWith(answer: Promise<Response>): void }) => void): void;
};

const { scope } = self.registration;
// Other sites on this origin have caches too.
const prefix = `loopscope ${scope} `;
const cacheName = prefix + SITE_DIGEST;
const urls = new Set(SITE_FILES.map((file) => new URL(file === "index.html" ? "." : file, scope).href));

self.addEventListener("install", (event) => event.waitUntil(keepCopy()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCopies()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method === "GET" && urls.has(url)) event.respondWith(answer(event.request, url));
});

async function keepCopy(): Promise<void> {
  const cache = await caches.open(cacheName);
  await cache.addAll([...urls].map((url) => new Request(url, { cache: "no-cache" })));
  await self.skipWaiting();
}

async function dropOlderCopies(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all([...older.map((name) => caches.delete(name)), self.clients.claim()]);
}

async function answer(request: Request, url: string): Promise<Response> {
  try {
    // File names carry no hash, so the browser's own cache could mix two releases.
    return await fetch(request, { cache: "no-cache" });
  } catch {
    return (await caches.match(url, { cacheName, ignoreVary: true })) ?? Response.error();
  }
}
