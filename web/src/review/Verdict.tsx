import type { JSX } from "preact";
import type { MoveReview, Ply } from "../answers";
import { numbered } from "../ui/MoveList";
import { capital, percent } from "../words";

const SLIPS = { natural: "A natural slip", uncommon: "An uncommon slip", strange: "A strange slip" };

export function HumanNote({ move: { human } }: { move: MoveReview }): JSX.Element | null {
  if (!human) return null;
  const isObvious = human.chart?.moves[1]?.shares.every((share) => share > 0.5);
  const from = isObvious ? "Most find it at any rating." : `Most find it from ${human.found_from}.`;
  return (
    <p class="hint">
      {SLIPS[human.slip]}: at {human.rating}, {percent(human.played)} of players make this move, and{" "}
      {percent(human.best)} find the best one. {human.found_from ? from : "Most miss it at any rating."}
    </p>
  );
}

/** `rating` is the mover's. */
export function Verdict({ move, ply, rating }: { move: MoveReview; ply: Ply; rating: number }): JSX.Element {
  return (
    <>
      <h2>
        {numbered(ply)}: <span class={move.grade}>{move.grade}</span>
        {move.rare !== null && <span class="rare">, a rare find</span>}
      </h2>
      <p>
        {move.white ? "White" : "Black"}'s winning chance: {move.win_before.toFixed()}% → {move.win_after.toFixed()}%.
        {move.motif && ` ${capital(move.motif)}.`}
      </p>
      {move.rare !== null && (
        <p class="hint">
          At {rating}, {percent(move.rare)} of players find it, and their usual moves are clearly worse.
        </p>
      )}
      {move.line.length > 0 && (
        <p>
          Better was <strong>{move.line[0]}</strong> {move.line.slice(1, 6).join(" ")}
        </p>
      )}
      <HumanNote move={move} />
    </>
  );
}
