// The visitor's data folder. The core cannot wait for a file, so all of them are in memory, and its
// writes lie on top until the database has them.

import { type Batch, exchange, isOvertaken, isTable, openDatabase, type StoredFile } from "./database";
import { tell } from "./turns";

const TRY_AGAIN_MS = 2000;

let name = "";
let database: IDBDatabase | undefined;
let otherTabs: BroadcastChannel | undefined;
const stored = new Map<string, StoredFile>();
let revision = 0;
/** Oldest first. */
let unsaved: Batch[] = [];
/** The batch that the core is in the middle of writing. */
let open: Batch | undefined;
let lastExchange = Promise.resolve();
let retry: number | undefined;
let trouble: string | null | undefined;
/** How often a write of ours to each file has been overtaken. */
const losses = new Map<string, number>();

function find(path: string): StoredFile | undefined {
  const file = unsaved.findLast((batch) => batch.has(path))?.get(path) ?? stored.get(path);
  return file?.content ? file : undefined;
}

export function readFile(path: string): Uint8Array | undefined {
  return find(path)?.content ?? undefined;
}

export function writtenAt(path: string): number | undefined {
  return find(path)?.writtenAt;
}

export function listFolder(path: string): string[] {
  const paths = [stored, ...unsaved].flatMap((files) => [...files.keys()]);
  const inside = paths.filter((inner) => inner.startsWith(`${path}/`) && find(inner));
  return [...new Set(inside.map((inner) => inner.slice(path.length + 1).split("/")[0] ?? ""))];
}

export function writeFile(path: string, content: Uint8Array | undefined): void {
  if (!open) {
    open = new Map();
    unsaved.push(open);
    queueMicrotask(() => {
      open = undefined;
      synchronise();
    });
  }
  open.set(path, { path, content: content ?? null, writtenAt: Date.now(), revision: 0 });
}

function report(cause: string | null): void {
  if (cause !== trouble) tell({ unsaved: cause });
  trouble = cause;
}

async function exchangeOnce(batches: Batch[]): Promise<void> {
  database ??= await openDatabase(name);
  const { theirs, revision: reached } = await exchange(database, revision, batches);
  const sound = unsaved.filter((batch) => !isOvertaken(batch, theirs));
  for (const path of unsaved.flatMap((batch) => (sound.includes(batch) ? [] : [...batch.keys()])))
    losses.set(path, (losses.get(path) ?? 0) + 1);
  const written = sound.filter((batch) => batches.includes(batch));
  for (const file of [...theirs, ...written.flatMap((batch) => [...batch.values()])]) stored.set(file.path, file);
  unsaved = sound.filter((batch) => !batches.includes(batch));
  if (revision > 0 && theirs.some(({ path }) => isTable(path))) tell({ changed: true });
  if (written.length > 0) otherTabs?.postMessage(null);
  revision = reached;
}

async function exchangeOrReport(): Promise<void> {
  try {
    await exchangeOnce(unsaved.filter((batch) => batch !== open));
    report(null);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    report(isFull ? "its storage is full" : "its storage is blocked");
    // The connection itself may be what has failed.
    database?.close();
    database = undefined;
    clearTimeout(retry);
    retry = setTimeout(synchronise, TRY_AGAIN_MS);
    // A pack that does not fit must not keep the games out, and no write must hide what is stored.
    const isSmall = (batch: Batch) => batch !== open && ![...batch.keys()].some((path) => path.startsWith("/packs/"));
    await exchangeOnce(unsaved.filter(isSmall))
      .catch(() => exchangeOnce([]))
      .catch(() => {});
  }
}

/** Stores what is new here, and takes in what is new from other tabs. It never fails; the page is told. */
export function synchronise(): Promise<void> {
  lastExchange = lastExchange.then(exchangeOrReport);
  return lastExchange;
}

/** Runs `work` on current files, and stores its writes. Null if another tab has overtaken its write to `table`. */
export async function transact<T>(work: () => Promise<T>, table: string): Promise<T | null> {
  await synchronise();
  const before = losses.get(table);
  const result = await work();
  if (unsaved.length > 0) await synchronise();
  return losses.get(table) === before ? result : null;
}

export function unsavedBatches(): Batch[] {
  return unsaved;
}

/** Sites on one origin, such as an author's on GitHub Pages, each have their own files. */
export async function openFiles(base: string, rescued: Batch[]): Promise<void> {
  name = `foible ${new URL(base).pathname}`;
  otherTabs = new BroadcastChannel(name);
  otherTabs.onmessage = synchronise;
  await synchronise();
  unsaved = rescued;
}
