import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Color, Grade, MoveReview, Ply, Reviewed } from "../answers";
import { download } from "../api";
import { useEntryState } from "../hooks";
import { arrow, Board } from "../ui/Board";
import { EvalBar } from "../ui/EvalBar";
import { MoveList, Stepper } from "../ui/MoveList";
import { Trend } from "../ui/Trend";
import { capital, counted, other } from "../words";
import { ByRating } from "./ByRating";
import { Drills, drillAt, drillsOf, isSerious } from "./Drills";
import { Verdict } from "./Verdict";

function whiteChance({ white }: MoveReview, chance: number): number {
  return white ? chance : 100 - chance;
}

function Summary({ review: { white, black }, rules }: Reviewed): JSX.Element {
  const row = (name: string, cell: (player: typeof white) => ComponentChildren, grade?: string) => (
    <tr key={name}>
      <td>
        <span class={grade}>{name}</span> {grade && <span class="hint">{rules[grade]}</span>}
      </td>
      <td>{cell(white) ?? "–"}</td>
      <td>{cell(black) ?? "–"}</td>
    </tr>
  );
  return (
    <table class="figures summary" aria-label="Summary">
      <thead>
        <tr>
          <td />
          <th>{white.name}</th>
          <th>{black.name}</th>
        </tr>
      </thead>
      <tbody>
        {row("Accuracy", ({ accuracy }) => (accuracy === null ? null : `${accuracy.toFixed(1)}%`))}
        {row("Average loss", ({ average_loss: loss }) => (loss === null ? null : `${loss}\u00a0cp`))}
        {(Object.keys(white.grades) as Grade[]).map((grade) =>
          row(capital(grade), ({ grades }) => grades[grade], grade),
        )}
      </tbody>
    </table>
  );
}

interface Props {
  reviewed: Reviewed;
  /** Who starts at the bottom. */
  side: Color;
  children: ComponentChildren;
}

export function Report({ reviewed, side, children }: Props): JSX.Element {
  const { review, plies, method } = reviewed;
  const [wanted, setAt] = useEntryState("at", 0);
  const [orientation, setOrientation] = useState(side);
  // A side's mistakes, or the one at an index.
  const [practised, practise] = useEntryState<Color | number | null>("practised", null);
  const drills =
    typeof practised === "number" ? [drillAt(reviewed, practised)] : practised && drillsOf(reviewed, practised);
  const at = Math.min(wanted, plies.length - 1);
  const [ply, move, first] = [plies[at] as Ply, review.moves[at - 1], review.moves[0]];
  // The better move is one of the position before the error, so that is the one to draw it on.
  const error = move?.line.length ? move : undefined;
  const drawing = useMemo(
    () => ({ shapes: error ? [arrow(error.uci, "red"), arrow(error.best, "green")] : [] }),
    [error],
  );
  if (drills?.length) return <Drills drills={drills} tier={method.tier} onClose={() => practise(null)} />;

  const points = [
    { x: 0, y: first ? whiteChance(first, first.win_before) : 50, dot: undefined },
    ...review.moves.map((it, index) => ({
      x: index + 1,
      y: whiteChance(it, it.win_after),
      dot: isSerious(it) ? it.grade : undefined,
    })),
  ];
  const errors = points.filter(({ dot }) => dot).map(({ x }) => x);
  const gradeOf = (count: number) => (review.moves[count - 1]?.rare === null ? review.moves[count - 1]?.grade : "rare");
  const seat = (color: Color) => {
    const own = drillsOf(reviewed, color);
    return (
      <div class="seat">
        <i class={`side ${color}`} />
        <strong>{review[color].name}</strong>
        {own.length > 0 && (
          <button type="button" class="small practise" onClick={() => practise(color)}>
            Practise {counted(own.length, "mistake")}
          </button>
        )}
      </div>
    );
  };
  return (
    <div class="table helped">
      <h1 class="unseen">
        Review of {review.white.name} – {review.black.name}
      </h1>
      <div>
        {seat(other(orientation))}
        <div class="with-bar">
          <EvalBar value={move && (move.eval ?? { mate: 0 })} chance={points[at]?.y} orientation={orientation} />
          <Board ply={(error && plies[at - 1]) || ply} orientation={orientation} drawing={drawing} />
        </div>
        {seat(orientation)}
      </div>
      <div class="card stack judged">
        <Stepper plies={plies} at={at} onGo={setAt} onFlip={() => setOrientation(other(orientation))} />
        <div class="stack tight verdict" role="status">
          {move ? (
            <Verdict move={move} ply={ply} rating={review[move.white ? "white" : "black"].rating} />
          ) : (
            <p class="hint">
              Step through the game. For an error, the board shows the position before it, with the move in red and a
              better one in green.
            </p>
          )}
        </div>
        <div class="row fill">
          <button
            type="button"
            disabled={errors.length === 0}
            onClick={() => setAt(errors.find((x) => x > at) ?? errors[0] ?? at)}
          >
            Next mistake
          </button>
          <button type="button" disabled={!error} onClick={() => practise(at - 1)}>
            Try it again
          </button>
        </div>
        <Trend
          class="chances"
          label="White's winning chance over the game"
          points={points}
          end={plies.length - 1}
          range={[0, 100]}
          at={at}
          onPick={setAt}
        />
        <MoveList plies={plies} at={at} onGo={setAt} gradeOf={gradeOf} />
      </div>
      <div class="card stack aside">
        {move?.human?.chart && (
          <>
            <h2 class="minor">What players of each rating choose</h2>
            <ByRating chart={move.human.chart} own={move.human.rating} />
          </>
        )}
        <Summary {...reviewed} />
        <p class="hint">A grade goes by the points of winning chance that a move loses.</p>
        {children}
        <button type="button" onClick={() => download("review.pgn", reviewed.pgn)}>
          Download the annotated PGN
        </button>
        <p class="hint">
          Policy {method.policy}, tier {method.tier}, {method.engine}
        </p>
      </div>
    </div>
  );
}
