import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { useMemo, useRef } from "preact/hooks";
import type { Color, Evaluation, Label, Mark, Ply, Position } from "../answers";
import { type Failure, send } from "../api";
import { useFetched } from "../hooks";
import { arrow, type Drawing } from "../ui/Board";

export const OVERLAYS = [
  "threats",
  "capture-safety",
  "pins",
  "forks",
  "discovered-attacks",
  "x-rays",
  "overloaded",
  "weak-squares",
  "check-threats",
];
const BRUSHES = { good: "green", even: "yellow", bad: "red" };

export const DEFAULT_HELP = {
  expert: false,
  sounds: true,
  bar: false,
  labels: false,
  depth: 12,
  seconds: 1,
  overlays: [] as string[],
};
export type Help = typeof DEFAULT_HELP;

function draw(marks: Mark[]): Drawing {
  const [shapes, shaded]: [DrawShape[], Map<Key, string>] = [[], new Map()];
  for (const { overlay, tone, squares, arrows } of marks) {
    const brush = BRUSHES[tone];
    for (const square of squares as Key[]) {
      if (overlay === "weak-squares") shaded.set(square, `weak-${tone}`);
      else shapes.push({ orig: square, brush });
    }
    shapes.push(...arrows.map(([from, to]) => arrow(from + to, brush, 7)));
  }
  return { shapes, shaded };
}

export function useVision(
  { fen }: Ply,
  viewer: Color,
  { expert, overlays }: Help,
): { marks: Mark[]; drawing: Drawing } {
  const isOn = !expert && overlays.length > 0;
  const { value, isCurrent, failure } = useFetched(isOn ? fen + viewer : null, () =>
    send<Position>("position", { fen, white: viewer === "white" }),
  );
  return useMemo(() => {
    const marks =
      isOn && isCurrent && !failure && value ? value.marks.filter((mark) => overlays.includes(mark.overlay)) : [];
    return { marks, drawing: draw(marks) };
  }, [isOn, isCurrent, failure, value, overlays]);
}

export interface Judgement {
  /** Of the position on the board, or of the one before it while that is being worked out. */
  latest?: Evaluation;
  labelAt: (plies: number) => Label | undefined;
  failure?: Failure;
}

/** Evaluates the position on the board first, and then, for labels, every other one from the last back. */
export function useJudgement(plies: Ply[], at: number, { expert, bar, labels, depth, seconds }: Help): Judgement {
  const known = useRef(new Map<string, Evaluation>()).current;
  const latest = useRef<Evaluation | undefined>(undefined);
  const keyOf = (count: number) => `${depth} ${seconds} ${plies[count]?.fen} ${plies[count]?.uci}`;
  const wanted = expert ? [] : [...(bar || labels ? [at] : []), ...(labels ? [...plies.keys()].reverse() : [])];
  const next = wanted.find((count) => !known.has(keyOf(count)));
  const { failure } = useFetched(next === undefined ? null : keyOf(next), async () => {
    const count = next ?? 0;
    const moves = plies.slice(1, count + 1).map((ply) => ply.uci);
    known.set(
      keyOf(count),
      await send<Evaluation>("evaluation", {
        fen: plies[0]?.fen,
        moves: moves.join(" "),
        depth,
        seconds,
        policy: "v2",
      }),
    );
  });
  latest.current = known.get(keyOf(at)) ?? latest.current;
  const labelAt = (count: number) => (labels && !expert && known.get(keyOf(count))?.label) || undefined;
  return { latest: latest.current, labelAt, failure };
}
