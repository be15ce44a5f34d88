import type { JSX } from "preact";
import type { Aspect, Leak } from "../answers";
import { capital } from "../words";

const ASPECTS: Record<Aspect, string> = { phase: "By phase", clock: "By clock", motif: "By motif" };

/** One for each name, the costliest first. */
function summed(leaks: Leak[]): Leak[] {
  const sums = new Map<string, Leak>();
  for (const leak of leaks) {
    const { moves = 0, errors = 0, points = 0 } = sums.get(leak.name) ?? {};
    sums.set(leak.name, {
      ...leak,
      moves: moves + leak.moves,
      errors: errors + leak.errors,
      points: points + leak.points,
    });
  }
  return [...sums.values()].sort((a, b) => b.points - a.points);
}

/** Where the points of winning chance go. `leaks` are those of each of the `games`. */
export function Leaks({ leaks, games }: { leaks: Leak[]; games: number }): JSX.Element {
  return (
    <div class="columns">
      {Object.entries(ASPECTS).map(([aspect, title]) => {
        const rows = summed(leaks.filter(({ by }) => by === aspect));
        const most = rows[0]?.points || 1;
        return (
          rows.length > 0 && (
            <table key={aspect} class="figures leaks" aria-label={title}>
              <thead>
                <tr>
                  <th>{title}</th>
                  <th>Errors</th>
                  <th>Points a game</th>
                </tr>
              </thead>
              <tbody>
                {rows.map(({ name, moves, errors, points }) => (
                  <tr key={name}>
                    <td>
                      {capital(name)}
                      <div style={{ width: `${(100 * points) / most}%` }} />
                    </td>
                    <td>{aspect === "motif" ? errors : `${errors} of ${moves}`}</td>
                    <td>{(points / games).toFixed(1)}</td>
                  </tr>
                ))}
              </tbody>
            </table>
          )
        );
      })}
    </div>
  );
}
