import type { DrawShape } from "@lichess-org/chessground/draw";
import type { JSX } from "preact";
import type { MoveTaste, ScriptTrial } from "../answers";
import { arrow } from "../ui/Board";
import { percent, signed } from "../words";

const [MOST_ARROWS, MOST_ROWS, FAINT] = [6, 8, 0.005];

/** Green for the moves that a script likes most, and red for those that it likes least. */
export function tasteArrows({ tastes }: ScriptTrial): DrawShape[] {
  const strongest = Math.max(...tastes.map(({ liking }) => Math.abs(liking)));
  return [1, -1].flatMap((sign) =>
    tastes
      .filter(({ liking }) => sign * liking > FAINT)
      .sort((a, b) => sign * (b.liking - a.liking) || b.after - a.after)
      .slice(0, sign > 0 ? MOST_ARROWS : MOST_ARROWS / 2)
      .map(({ uci, liking }) =>
        arrow(uci, sign > 0 ? "green" : "red", Math.round(4 + (8 * sign * liking) / strongest)),
      ),
  );
}

function mostMoved(tastes: MoveTaste[]): MoveTaste[] {
  const size = ({ liking, before, after }: MoveTaste) => Math.abs(after - before) + FAINT * Math.abs(liking);
  const moved = tastes.filter((taste) => size(taste) > 0).sort((a, b) => size(b) - size(a));
  return moved.slice(0, MOST_ROWS).sort((a, b) => b.after - b.before - (a.after - a.before));
}

/** How a script shifts the chances in the position on show. */
export function Tastes({ trial, isScore }: { trial: ScriptTrial; isScore: boolean }): JSX.Element {
  const [rows, signals] = [mostMoved(trial.tastes), Object.entries(trial.signals)];
  return (
    <section class="stack tight" aria-label="What the script does">
      {rows.length > 0 && (
        <table class="figures tastes">
          <thead>
            <tr>
              <th>Move</th>
              {isScore && <th>Its score</th>}
              <th>Before</th>
              <th>After</th>
            </tr>
          </thead>
          <tbody>
            {rows.map(({ san, liking, before, after }) => (
              <tr key={san}>
                <th>{san}</th>
                {isScore && <td>{signed(liking, 2)}</td>}
                <td>{percent(before)}</td>
                <td class={after - before > FAINT ? "up" : before - after > FAINT ? "down" : ""}>{percent(after)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {rows.length + signals.length === 0 && !trial.error && <p class="hint">It changes nothing in this position.</p>}
      {signals.map(([name, value]) => (
        <p key={name}>
          {name} = {Number(value.toFixed(3))}
        </p>
      ))}
      {trial.logs.length > 0 && <pre class="hint">{trial.logs.join("\n")}</pre>}
    </section>
  );
}
