import type { Problem, ScriptTrial } from "../answers";

export interface Mistake {
  line: number;
  column: number;
  message: string;
}

/** What keeps a script from loading, or else what went wrong when it ran. */
export function mistakesIn(name: string, problems: Problem[], trial?: ScriptTrial | null): Mistake[] {
  const own = problems.filter(({ path }) => path === `scripts.${name}`);
  if (own.length > 0)
    return own.map(({ line, column, message }) => ({ line: line ?? 1, column: column ?? 1, message }));
  if (!trial?.error || problems.length > 0) return [];
  const [, line = 1, column = 1, message = trial.error] = trial.error.match(/line (\d+), column (\d+): (.*)/) ?? [];
  return [{ line: Number(line), column: Number(column), message }];
}
