// On a static site, a worker in this tab answers in place of a server.

import type { Answer, FromWorker, Progress, Site, ToWorker } from "./messages";

const written = document.getElementById("site")?.textContent;
/** Undefined where a server answers. */
export const site: Site | undefined = written ? JSON.parse(written) : undefined;
/** The address of the page's folder. */
export const base = new URL(".", location.href).href;

/** What the worker says of its own accord. */
export const news = new EventTarget();
export const state = { progress: null as Progress | null, unsaved: null as string | null };

let worker: Promise<Worker> | undefined;
let rescued: unknown[] = [];
let lastId = 0;
const waiting = new Map<number, { resolve: (answer: Answer) => void; reject: (error: Error) => void }>();

function update(change: Partial<typeof state>): void {
  Object.assign(state, change);
  news.dispatchEvent(new Event("state"));
}

/** The next request starts another, which takes every game up where it was stored. */
function giveUp(cause: string): void {
  worker?.then((running) => running.terminate(), console.warn);
  worker = undefined;
  update({ progress: null });
  for (const { reject } of waiting.values()) reject(new Error(`Foible could not go on: ${cause}`));
  waiting.clear();
}

function hear(message: FromWorker): void {
  if ("answer" in message) {
    waiting.get(message.answer.id)?.resolve(message.answer);
    waiting.delete(message.answer.id);
  } else if ("crash" in message) {
    rescued = message.rescued;
    giveUp(message.crash);
  } else if ("changed" in message) news.dispatchEvent(new Event("changed"));
  // Only now, so that it finds the core in the cache and does not download it a second time.
  else if ("ready" in message) navigator.serviceWorker?.register("offline.js").catch(console.warn);
  else update(message);
}

async function start(site: Site): Promise<Worker> {
  const packed = await fetch(site.worker);
  if (!packed.ok) throw new Error("this site has been updated; reload the page");
  const script = await new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).blob();
  // A worker from a blob is under the page's Content Security Policy. One from a file would need a header.
  const started = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  started.onmessage = (event) => hear(event.data);
  started.onerror = (event) => giveUp(event.message);
  started.postMessage({ start: site, base, rescued } satisfies ToWorker);
  return started;
}

function post(message: ToWorker): void {
  worker ??= start(site as Site);
  worker.then(
    (running) => running.postMessage(message),
    (error) => giveUp(error.message),
  );
}

async function exchange(message: (id: number) => ToWorker, signal?: AbortSignal | null): Promise<Response> {
  const id = ++lastId;
  const drop = () => {
    waiting.get(id)?.reject(new Error("the request was dropped"));
    if (waiting.delete(id)) post({ drop: id });
  };
  signal?.throwIfAborted();
  signal?.addEventListener("abort", drop);
  const answered = new Promise<Answer>((resolve, reject) => waiting.set(id, { resolve, reject }));
  post(message(id));
  const { status, kind, body } = await answered.finally(() => signal?.removeEventListener("abort", drop));
  return new Response(body, { status, headers: { "Content-Type": kind } });
}

/** As `fetch` of a route. */
export async function askWorker(route: string, init: RequestInit): Promise<Response> {
  const [method, kind] = [init.method ?? "GET", new Headers(init.headers).get("Content-Type") ?? ""];
  const body = await new Response(init.body).arrayBuffer();
  return exchange((id) => ({ ask: { id, method, route, kind, body } }), init.signal);
}

/** Downloads the other pages and the rest of the assets, for offline use. */
export async function keepOffline({ withNetworks }: { withNetworks: boolean }): Promise<void> {
  if (!site) return;
  if (!navigator.serviceWorker) throw new Error("This browser keeps no files for this site.");
  const keep = Object.keys(site.assets).filter((name) => withNetworks || !name.startsWith("maia-"));
  const answer = await exchange((id) => ({ keep, id }));
  if (!answer.ok) throw new Error((await answer.json()).error);
  const cache = await caches.open(`foible ${base}`);
  for (const path of site.pages) if (!(await cache.match(path))) await cache.add(path);
}
