// The files in IndexedDB, which every tab of the site shares.

/** A deleted file stays, with no content, so that other tabs learn of it. */
export interface StoredFile {
  path: string;
  content: Uint8Array | null;
  /** In milliseconds since 1970. */
  writtenAt: number;
  /** Each transaction that writes takes the next. */
  revision: number;
}

/** Writes that belong together, such as a game's table and its PGN. */
export type Batch = Map<string, StoredFile>;

const FORMAT = 1;
const [FILES, BY_REVISION] = ["files", "revision"];

function result<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export function openDatabase(name: string): Promise<IDBDatabase> {
  const request = indexedDB.open(name, FORMAT);
  request.onupgradeneeded = () =>
    request.result.createObjectStore(FILES, { keyPath: "path" }).createIndex(BY_REVISION, "revision");
  return result(request);
}

export function isTable(path: string): boolean {
  return path.startsWith("/tables/") && path.endsWith(".json");
}

/** A game that another tab has played on in must not go back. For any other file, the last write wins. */
export function isOvertaken(batch: Batch, theirs: StoredFile[]): boolean {
  return theirs.some(({ path }) => isTable(path) && batch.has(path));
}

/**
 * In one transaction, reads what other tabs have written since the `known` revision, and writes each
 * batch that this has not overtaken. Gives their files, and the revision that the database is now at.
 */
export async function exchange(
  database: IDBDatabase,
  known: number,
  batches: Batch[],
): Promise<{ theirs: StoredFile[]; revision: number }> {
  const transaction = database.transaction(FILES, batches.length > 0 ? "readwrite" : "readonly");
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const work = async () => {
    const store = transaction.objectStore(FILES);
    const theirs: StoredFile[] = await result(store.index(BY_REVISION).getAll(IDBKeyRange.lowerBound(known, true)));
    const ours = new Map(batches.flatMap((batch) => (isOvertaken(batch, theirs) ? [] : [...batch])));
    const revision = (theirs.at(-1)?.revision ?? known) + Math.sign(ours.size);
    for (const file of ours.values()) store.put({ ...file, revision });
    return { theirs, revision };
  };
  const [outcome] = await Promise.all([work(), ended]);
  return outcome;
}
