// The static site's server: it hands the page's requests to the core.

import type { Answer, Question, Site, ToWorker } from "../site/messages";
import { download, keep, openAssets } from "./assets";
import init, { Routes } from "./core/core";
import { crash } from "./crash";
import type { Batch } from "./database";
import { openFiles, transact } from "./files";
import { tell } from "./turns";

const [OK, UNAVAILABLE] = [200, 503];

let routes: Promise<Routes>;
const droppers = new Map<number, () => void>();

async function start(site: Site, base: string, rescued: Batch[]): Promise<Routes> {
  await Promise.all([openAssets(site, base), openFiles(base, rescued)]);
  // The core will want the built-in plugins, and says so if they do not come.
  download("builtin.wasm").catch(() => {});
  const core = download("core.wasm").then((bytes) => init({ module_or_path: bytes as BufferSource }));
  const [packs] = await Promise.all([Promise.all(site.packs.map(download)), core]);
  const started = await Routes.start(packs);
  tell({ ready: true });
  return started;
}

function asJson(id: number, status: number, value: object): Answer {
  return { id, status, kind: "application/json", body: new TextEncoder().encode(JSON.stringify(value)) };
}

async function answer({ id, method, route, kind, body }: Question): Promise<void> {
  const dropped = new Promise<void>((resolve) => droppers.set(id, resolve));
  const ask = async () => {
    const found = await (await routes).answer(method, route, kind, new Uint8Array(body), dropped);
    const copy = found && ({ id, status: found.status, kind: found.kind, body: found.body } as Answer);
    found?.free();
    return copy;
  };
  const table = `/tables/${route.match(/^games\/([\w-]+)/)?.[1]}.json`;
  let found = await transact(ask, table);
  // A request that changes nothing can simply be asked again.
  while (found === null && method === "GET") found = await transact(ask, table);
  droppers.delete(id);
  const error = "the game has moved on in another tab";
  if (found !== undefined) tell({ answer: found ?? asJson(id, UNAVAILABLE, { error }) });
}

function refuse(id: number): (error: Error) => void {
  return (error) => tell({ answer: asJson(id, UNAVAILABLE, { error: error.message }) });
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("start" in data) {
    routes = start(data.start, data.base, (data.rescued ?? []) as Batch[]);
    routes.catch((error) => crash(error.message));
  } else if ("ask" in data) {
    answer(data.ask).catch(refuse(data.ask.id));
  } else if ("drop" in data) {
    droppers.get(data.drop)?.();
  } else {
    const kept = routes.then(() => keep(data.keep));
    kept.then(() => tell({ answer: asJson(data.id, OK, {}) }), refuse(data.id));
  }
};

// A trap that is no panic, such as a full stack, would otherwise leave every request waiting.
self.addEventListener("error", (event) => {
  event.preventDefault();
  crash(event.message);
});
self.onunhandledrejection = ({ reason }) => reason instanceof WebAssembly.RuntimeError && crash(reason.message);
