import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Color, Grade, MoveReview, Ply, Reviewed } from "../answers";
import { download } from "../api";
import { arrow, Board } from "../ui/Board";
import { EvalBar } from "../ui/EvalBar";
import { MoveList, numbered } from "../ui/MoveList";
import { Trend } from "../ui/Trend";
import { capital, other, percent } from "../words";

const SERIOUS: Grade[] = ["mistake", "miss", "blunder"];
const SLIPS = { natural: "A natural slip", uncommon: "An uncommon slip", strange: "A strange slip" };

function whiteChance({ white }: MoveReview, chance: number): number {
  return white ? chance : 100 - chance;
}

function Verdict({ move, ply }: { move: MoveReview; ply: Ply }): JSX.Element {
  const { human } = move;
  return (
    <>
      <h2>
        {numbered(ply)}: <span class={move.grade}>{move.grade}</span>
      </h2>
      <p>
        {move.white ? "White" : "Black"}'s winning chance: {move.win_before.toFixed()}% → {move.win_after.toFixed()}%.
      </p>
      {move.line.length > 0 && (
        <p>
          Better was <strong>{move.line[0]}</strong> {move.line.slice(1, 6).join(" ")}
        </p>
      )}
      {human && (
        <p class="hint">
          {SLIPS[human.slip]}: at {human.rating}, {percent(human.played)} of players make this move, and{" "}
          {percent(human.best)} find the best one.
        </p>
      )}
    </>
  );
}

function Summary({ review: { white, black } }: Reviewed): JSX.Element {
  const row = (name: string, cell: (player: typeof white) => ComponentChildren, grade?: string) => (
    <tr key={name}>
      <td class={grade}>{name}</td>
      <td>{cell(white) ?? "–"}</td>
      <td>{cell(black) ?? "–"}</td>
    </tr>
  );
  return (
    <table class="figures" aria-label="Summary">
      <thead>
        <tr>
          <td />
          <th>{white.name}</th>
          <th>{black.name}</th>
        </tr>
      </thead>
      <tbody>
        {row("Accuracy", ({ accuracy }) => (accuracy === null ? null : `${accuracy.toFixed(1)}%`))}
        {row("Average loss", ({ average_loss: loss }) => (loss === null ? null : `${loss} cp`))}
        {(Object.keys(white.grades) as Grade[]).map((grade) =>
          row(capital(grade), ({ grades }) => grades[grade], grade),
        )}
      </tbody>
    </table>
  );
}

export function Report({ reviewed, children }: { reviewed: Reviewed; children: ComponentChildren }): JSX.Element {
  const { review, plies, method } = reviewed;
  const [at, setAt] = useState(0);
  const [orientation, setOrientation] = useState<Color>(review.black.name === "You" ? "black" : "white");
  const [ply, move, first] = [plies[at] as Ply, review.moves[at - 1], review.moves[0]];
  const drawing = useMemo(() => ({ shapes: move?.line.length ? [arrow(move.best, "green")] : [] }), [move]);
  const points = [
    { x: 0, y: first ? whiteChance(first, first.win_before) : 50 },
    ...review.moves.map((it, index) => ({
      x: index + 1,
      y: whiteChance(it, it.win_after),
      dot: SERIOUS.includes(it.grade) ? it.grade : undefined,
    })),
  ];
  const errors = points.filter((point) => "dot" in point && point.dot).map(({ x }) => x);
  const seat = (color: Color) => (
    <div class="seat">
      <i class={`side ${color}`} />
      <strong>{review[color].name}</strong>
    </div>
  );
  return (
    <div class="table helped">
      <div>
        {seat(other(orientation))}
        <div class="with-bar">
          <EvalBar value={move && (move.eval ?? { mate: 0 })} chance={points[at]?.y} orientation={orientation} />
          <Board ply={ply} orientation={orientation} drawing={drawing} />
        </div>
        {seat(orientation)}
      </div>
      <div class="card stack">
        <Trend
          class="chances"
          label="White's winning chance over the game"
          points={points}
          end={plies.length - 1}
          range={[0, 100]}
          at={at}
          onPick={setAt}
        />
        <MoveList
          plies={plies}
          at={at}
          onGo={setAt}
          gradeOf={(count) => review.moves[count - 1]?.grade}
          onFlip={() => setOrientation(other(orientation))}
        />
        <button
          type="button"
          disabled={errors.length === 0}
          onClick={() => setAt(errors.find((x) => x > at) ?? errors[0] ?? at)}
        >
          Next mistake
        </button>
        <div class="stack tight verdict" role="status">
          {move ? (
            <Verdict move={move} ply={ply} />
          ) : (
            <p class="hint">Pick a move to see its grade. A green arrow shows a better one.</p>
          )}
        </div>
      </div>
      <div class="card stack aside">
        <Summary {...reviewed} />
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
