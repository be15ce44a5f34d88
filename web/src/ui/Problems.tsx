import { type ComponentChildren, createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Problem } from "../answers";
import type { Failure } from "../api";
import { capital } from "../words";

/** What the server last refused, for each control to pick its own from. */
export const Problems = createContext<Problem[]>([]);

export function isUnder(path: string, parent: string): boolean {
  return path === parent || path.startsWith(`${parent}.`) || path.startsWith(`${parent}[`);
}

export function Alert({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="error" role="alert">
      {children}
    </p>
  );
}

/** The problems with one setting. With `exactly`, not those with its parts, which have controls of their own. */
export function ProblemsAt({ path, exactly }: { path?: string; exactly?: boolean }): JSX.Element {
  const own = useContext(Problems).filter((it) => path && (exactly ? it.path === path : isUnder(it.path, path)));
  return (
    <>
      {own.map((problem) => (
        <Alert key={problem.path + problem.message}>{capital(problem.message)}</Alert>
      ))}
    </>
  );
}

/** A failure, unless it is about one of the fields in `except`, which show it themselves. */
export function Trouble({ failure, except = [] }: { failure?: Failure; except?: string[] }): JSX.Element | null {
  const isShown = failure?.problems.length && failure.problems.every((problem) => except.includes(problem.path));
  return failure && !isShown ? <Alert>{capital(failure.message)}</Alert> : null;
}

export function Notices({ notices = [] }: { notices?: string[] }): JSX.Element {
  return (
    <>
      {notices.map((notice) => (
        <p key={notice} class="notice">
          {capital(notice)}
        </p>
      ))}
    </>
  );
}
