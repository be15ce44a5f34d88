// Downloads the site's large files, and keeps them for offline use.

import { XzReadableStream } from "xz-decompress";
import type { Progress, Site } from "../site/messages";
import { tell } from "./turns";

let assets: Site["assets"] = {};
let base = "";
/** A page that is not served over https has none. */
let cache: Cache | undefined;
const kept = new Set<string>();
const underWay = new Map<string, Promise<Uint8Array>>();
let progress: Progress = { done: 0, total: 0 };

export async function openAssets(site: Site, address: string): Promise<void> {
  [assets, base] = [site.assets, address];
  cache = await self.caches?.open(`foible ${base}`).catch(() => undefined);
  for (const request of (await cache?.keys()) ?? []) kept.add(request.url);
}

export function isWithinReach(name: string): boolean {
  return navigator.onLine || kept.has(base + assets[name]?.path);
}

async function fetchWhole(name: string, url: string, bytes: number): Promise<Blob> {
  const unreachable = () => Promise.reject(new Error(`${name} could not be downloaded; are you online?`));
  progress.total += bytes;
  tell({ progress });
  const response = await fetch(url).catch(unreachable);
  if (response.status === 404) throw new Error("this site has been updated; reload the page");
  if (!response.ok) throw new Error(`${name} could not be downloaded: the site answered ${response.status}`);
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, next) {
      progress.done += chunk.length;
      tell({ progress });
      next.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob().catch(unreachable);
}

async function obtain(name: string): Promise<Uint8Array> {
  const asset = assets[name];
  if (!asset) throw new Error(`this site has no ${name}`);
  const url = base + asset.path;
  const known = await cache?.match(url).catch(() => undefined);
  const packed = await (known ? known.blob() : fetchWhole(name, url, asset.bytes));
  // The archive has a checksum, so what is damaged is neither used nor kept.
  const content = await new Response(new XzReadableStream(packed.stream())).arrayBuffer().catch(async () => {
    await cache?.delete(url);
    throw new Error(`${name} arrived damaged; reload the page`);
  });
  // With no room for it, it is downloaded again next time.
  if (!known) await cache?.put(url, new Response(packed)).then(() => kept.add(url), console.warn);
  return new Uint8Array(content);
}

export function download(name: string): Promise<Uint8Array> {
  const finish = () => {
    underWay.delete(name);
    if (underWay.size > 0 || progress.total === 0) return;
    progress = { done: 0, total: 0 };
    tell({ progress: null });
  };
  const bytes = underWay.get(name) ?? obtain(name).finally(finish);
  underWay.set(name, bytes);
  return bytes;
}

/** Has these at hand for when the browser is offline. */
export async function keep(names: string[]): Promise<void> {
  const missing = () => names.filter((name) => !kept.has(base + assets[name]?.path));
  if (!cache) throw new Error("this browser keeps no files for this site");
  await Promise.all(missing().map(download));
  if (missing().length > 0) throw new Error("this browser has no room for the files");
}
