// The bot on the bench. Each tab has its own, which outlives a reload, and a copy that outlives the tab.

import { useRef, useState } from "preact/hooks";
import type { Bot } from "./types";

export interface Work {
  bot: Bot | null;
  /** The file as it was loaded or last saved. Edits are written into it, so its comments stay. */
  text: string | null;
  /** The id and name that it has on disk, if it is the user's own. */
  saved: { id: string; name: string } | null;
  isChanged: boolean;
  /** What differs from Blundermind, after an import. */
  notes: string[];
}

export const NO_WORK: Work = { bot: null, text: null, saved: null, isChanged: false, notes: [] };

/** With where its copy is, and when that was made. */
export type Kept = Work & { key: string; at?: number };

const PREFIX = "foible.1.work";
/** Nobody else writes under this, not even a duplicate of this tab. */
const OWN_KEY = `${PREFIX}.${crypto.getRandomValues(new Uint32Array(2)).join("")}`;

/** With storage off or full, the work lasts as long as the page. */
function tried<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Newest first. */
function copies(): Kept[] {
  const keys = tried(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) ?? [];
  const kept = keys.flatMap(
    (key): Kept | [] => tried(() => ({ ...NO_WORK, ...JSON.parse(localStorage[key]), key })) ?? [],
  );
  return kept.sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
}

let current: Kept = tried(() => JSON.parse(sessionStorage[PREFIX])) ?? copies()[0] ?? { ...NO_WORK, key: OWN_KEY };

function keep(work: Work, from: string): void {
  current = { ...work, key: OWN_KEY, at: Date.now() };
  tried(() => sessionStorage.setItem(PREFIX, JSON.stringify(current)));
  tried(() => {
    localStorage.setItem(OWN_KEY, JSON.stringify(current));
    const spent = copies().filter(({ key, isChanged }) => key !== OWN_KEY && (key === from || !isChanged));
    for (const { key } of spent) localStorage.removeItem(key);
  });
}

// Another tab that goes on from this one's work takes its copy away, in case this one is closed.
addEventListener("storage", ({ key, newValue }) => {
  if (key === current.key && newValue === null && current.isChanged) keep(current, OWN_KEY);
});

/** Work that other tabs have not saved, whether they are open or not. */
export function otherDrafts(): Kept[] {
  return copies().filter(({ key, bot, isChanged }) => key !== current.key && bot && isChanged);
}

export interface Bench {
  work: Work;
  /** The work as it is now, which after an `await` may not be `work`. */
  latest: () => Work;
  /** With a `key`, it takes over from that copy. */
  update: (change: Partial<Kept>) => void;
  /** Counts the bots that have been on the bench, for what must start afresh with each. */
  turn: number;
  replace: (work: Partial<Kept>) => void;
}

export function useBench(): Bench {
  const [, setShown] = useState(current);
  const turns = useRef(0);
  const update = (change: Partial<Kept>) => {
    keep({ ...current, ...change }, change.key ?? current.key);
    setShown(current);
  };
  const replace = (work: Partial<Kept>) => {
    turns.current += 1;
    update({ ...NO_WORK, ...work });
  };
  return { work: current, latest: () => current, update, turn: turns.current, replace };
}
