// What the page of a static site and its workers tell each other.

/** `foible site` writes it into the page. Every path is from the page, and has a hash of its content in it. */
export interface Site {
  /** The large files, packed with xz, by the names that the core asks for. */
  assets: Record<string, { path: string; bytes: number }>;
  /** The names of the assets that are packs. */
  packs: string[];
  /** The worker's script, packed with gzip. */
  worker: string;
  /** What it takes to show the first page. */
  shell: string[];
  /** The scripts of the other pages. */
  pages: string[];
}

export interface Question {
  id: number;
  method: string;
  route: string;
  kind: string;
  body: ArrayBuffer;
}

export interface Answer {
  id: number;
  status: number;
  kind: string;
  body: Uint8Array<ArrayBuffer>;
}

/** In bytes, of the downloads that overlap in time. */
export interface Progress {
  done: number;
  total: number;
}

/** `rescued` is what an earlier worker had not stored when it crashed. */
export type ToWorker =
  | { start: Site; base: string; rescued?: unknown[] }
  | { ask: Question }
  | { drop: number }
  | { keep: string[]; id: number };

export type FromWorker =
  | { ready: true }
  | { answer: Answer }
  | { progress: Progress | null }
  /** Why changes cannot be stored, or null once they are. */
  | { unsaved: string | null }
  /** Another tab has played on in a game. */
  | { changed: true }
  | { crash: string; rescued: unknown[] };
