// The service worker, which shows the page when the browser is offline.
//
// Only the page itself has a name that stays the same from one deployment to the next, and it names
// every other file by its content. So old and new files cannot mix.

import type { Site } from "../site/messages";

/** `foible site` puts it in front of this script, with the page that goes with it. */
declare const deployment: { site: Site; page: string };
declare const self: ServiceWorkerGlobalScope;

/** After this long, a network that does not answer counts as none. */
const PATIENCE_MS = 4000;

const { site, page } = deployment;
const base = self.registration.scope;
const openCache = () => caches.open(`foible ${base}`);
const assets = (names: string[]) => names.map((name) => base + site.assets[name]?.path);
const scripts = [site.worker, ...site.shell, ...site.pages].map((path) => base + path);

const files = [...scripts, ...assets(Object.keys(site.assets))];
const unhashed = (url: string) => url.replace(/-([0-9a-f]{16}|[\w-]{8})(?=\.\w+$)/, "");

/** Gets what the first page needs, and the successor of whatever an earlier deployment had kept. */
async function install(): Promise<void> {
  const cache = await openCache();
  const first = [site.worker, ...site.shell].map((path) => base + path);
  const needed = [...first, ...assets(["core.wasm", "builtin.wasm", ...site.packs])];
  const kept = (await cache.keys()).map(({ url }) => unhashed(url));
  for (const url of files.filter((url) => needed.includes(url) || kept.includes(unhashed(url)))) {
    if (!(await cache.match(url))) await cache.add(url);
  }
}

/** It runs once no page of an earlier deployment is open. */
async function tidy(): Promise<void> {
  const cache = await openCache();
  for (const request of await cache.keys()) {
    if (!files.includes(request.url)) await cache.delete(request);
  }
  await self.clients.claim();
}

/** The newest page, or else this deployment's. */
async function navigate(request: Request): Promise<Response> {
  const options = { cache: "no-cache", redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) } as const;
  const fresh = await fetch(request.url, options).catch(() => undefined);
  return fresh && fresh.status < 500 ? fresh : new Response(page, { headers: { "Content-Type": "text/html" } });
}

async function script(request: Request): Promise<Response> {
  const cache = await openCache();
  const known = await cache.match(request.url);
  if (known) return known;
  const response = await fetch(request);
  // With no room for it, it is fetched again next time.
  if (response.ok && !response.headers.get("Content-Type")?.includes("html"))
    await cache.put(request.url, response.clone()).catch(console.warn);
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(tidy()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isThePage = [base, `${base}index.html`].includes(request.url.replace(/[?#].*/, ""));
  if (request.mode === "navigate" && isThePage) event.respondWith(navigate(request));
  else if (scripts.includes(request.url)) event.respondWith(script(request));
});
