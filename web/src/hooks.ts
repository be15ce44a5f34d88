import { useEffect, useRef, useState } from "preact/hooks";
import { Failure, Outage, onceBack, RETRY_MS } from "./api";

/** The parts of the address after "#/". */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => {
      setHash(location.hash);
      scrollTo(0, 0);
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const parts = hash.slice(2).split("/");
  try {
    return parts.map(decodeURIComponent);
  } catch {
    return parts;
  }
}

export function link(...parts: string[]): string {
  return `#/${parts.map(encodeURIComponent).join("/")}`;
}

export function go(...parts: string[]): void {
  location.hash = link(...parts);
}

/** State that this browser keeps. The 1 in the key is the version of its format. */
export function useStored<T extends object>(name: string, initial: T): [T, (change: Partial<T>) => void] {
  const key = `foible.1.${name}`;
  const [value, setValue] = useState<T>(() => {
    try {
      return { ...initial, ...JSON.parse(localStorage.getItem(key) ?? "{}") };
    } catch {
      return initial;
    }
  });
  const latest = useRef(value);
  const update = (change: Partial<T>) => {
    latest.current = { ...latest.current, ...change };
    setValue(latest.current);
    try {
      localStorage.setItem(key, JSON.stringify(latest.current));
    } catch {
      // With storage off or full, it lasts as long as the page.
    }
  };
  return [value, update];
}

/** State of this entry of the browser's history, which outlives a reload and comes back with Back. */
export function useEntryState<T>(name: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState<T>(history.state?.[name] ?? initial);
  const update = (next: T) => {
    setValue(next);
    try {
      history.replaceState({ ...history.state, [name]: next }, "");
    } catch {
      // Browsers refuse many changes in a short time. A later one gets through.
    }
  };
  return [value, update];
}

const ELSEWHERE = new EventTarget();

/** Has every list of bots or packs fetched again. */
export function announceChange(): void {
  ELSEWHERE.dispatchEvent(new Event("change"));
}

/** Counts the times that bots or packs may have changed: here, or while this tab was in the background. */
export function useChanges(): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    const note = () => document.hidden || setCount((count) => count + 1);
    ELSEWHERE.addEventListener("change", note);
    addEventListener("focus", note);
    return () => {
      ELSEWHERE.removeEventListener("change", note);
      removeEventListener("focus", note);
    };
  }, []);
  return count;
}

export interface Fetched<T> {
  /** The last good answer, which may be to an earlier question. */
  value?: T;
  failure?: Failure;
  isCurrent: boolean;
}

/**
 * Asks again whenever `key` changes, but one request at a time: the keys that come and go meanwhile
 * are skipped. So a slider never builds up a queue. A null key asks nothing.
 */
export function useFetched<T>(key: string | null, ask: () => Promise<T>): Fetched<T> {
  const [answer, setAnswer] = useState<{ key: string | null; value?: T; failure?: Failure }>({ key: null });
  const isBusy = useRef(false);
  if (key !== null && key !== answer.key && !isBusy.current) {
    isBusy.current = true;
    const settle = (next: { value?: T; failure?: Failure }) => {
      isBusy.current = false;
      setAnswer((last) => ({ key, value: last.value, ...next }));
    };
    ask().then(
      (value) => settle({ value }),
      (error) => settle({ failure: Failure.of(error) }),
    );
  }
  // A server that was out of reach may be back soon.
  useEffect(() => {
    if (answer.failure?.status !== 0) return;
    const timer = setTimeout(() => setAnswer((last) => ({ ...last, key: null })), RETRY_MS);
    return () => clearTimeout(timer);
  }, [answer.failure]);
  return { ...answer, isCurrent: key === answer.key };
}

export interface Attempt {
  run: (work: () => Promise<unknown>) => Promise<void>;
  failure?: Failure;
  isBusy: boolean;
  forget: () => void;
}

/** For what a button does: whether it is under way, and why it last failed. */
export function useAttempt(): Attempt {
  const [state, setState] = useState<{ failure?: Failure; isBusy: boolean }>({ isBusy: false });
  const run = async (work: () => Promise<unknown>) => {
    setState({ isBusy: true });
    try {
      await work();
      setState({ isBusy: false });
    } catch (error) {
      setState({ failure: Failure.of(error), isBusy: false });
    }
  };
  const forget = () => setState(({ isBusy }) => ({ isBusy }));
  useEffect(() => (state.failure instanceof Outage ? onceBack(forget) : undefined), [state.failure]);
  return { run, forget, ...state };
}

/** Calls `take` with the files that are dropped anywhere on the page. */
export function useDrop(take: (files: File[]) => void): void {
  useEffect(() => {
    const allow = (event: DragEvent) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
    const drop = (event: DragEvent) => {
      allow(event);
      take([...(event.dataTransfer?.files ?? [])]);
    };
    addEventListener("dragover", allow);
    addEventListener("drop", drop);
    return () => {
      removeEventListener("dragover", allow);
      removeEventListener("drop", drop);
    };
  });
}
