import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Position, ScriptTrial, Why } from "../answers";
import { send } from "../api";
import { useFetched } from "../hooks";
import { Tastes, tasteArrows } from "../script/Tastes";
import { arrow, Board } from "../ui/Board";
import { type Options, Select, Slider, TextField, Toggle } from "../ui/Fields";
import { Flow } from "../ui/Flow";

const POSITIONS: Options = [
  ["r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 w - - 0 9", "A quiet middlegame"],
  ["r1b2rk1/ppq1bppp/2n1pn2/2ppP3/3P4/2PB1N2/PP1N1PPP/R1BQR1K1 b - - 0 10", "A knight under attack"],
  ["r2q1rk1/1p1nbppp/p2pbn2/4p3/4P1P1/1NN1BP2/PPPQ3P/2KR1B1R b - - 0 11", "A race on opposite wings"],
  ["rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", "After 1. e4 e5"],
  ["8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 0 40", "A rook ending"],
];

export const DEFAULT_SCENE = { fen: POSITIONS[0]?.[0] ?? "", mood: 0, clock: null as number | null };
export type Scene = typeof DEFAULT_SCENE;

interface Props {
  scene: Scene;
  onChange: (change: Partial<Scene>) => void;
  why?: Why;
  /** What the script that is being edited did, and whether it gives scores. */
  script?: ScriptTrial | null;
  isScore: boolean;
  isStale: boolean;
  isBusy: boolean;
}

/** What the bot would play in one position. Moving a piece on the board changes the position. */
export function Preview({ scene, onChange, why, script, isScore, isStale, isBusy }: Props): JSX.Element {
  const { fen, mood, clock } = scene;
  const position = useFetched(fen, () => send<Position>("position", { fen })).value;
  const ply = position?.plies[0];
  const play = async (moves: string) =>
    onChange({ fen: (await send<Position>("position", { fen, moves })).plies[1]?.fen ?? fen });
  const drawing = useMemo(() => {
    if (script && script.tastes.length > 0) return { shapes: tasteArrows(script) };
    const likely = why?.candidates
      .map(({ uci }, index) => ({ uci, share: why.final[index] ?? 0 }))
      .filter(({ share }) => share > 0.04);
    return { shapes: (likely ?? []).map(({ uci, share }) => arrow(uci, "blue", Math.round(4 + 18 * share))) };
  }, [why, script]);
  const isListed = POSITIONS.some(([known]) => known === fen);
  return (
    <aside class="card stack" aria-label="What it would play">
      <h2>What it would play</h2>
      <div class="scene">
        {ply ? (
          <Board
            ply={ply}
            orientation="white"
            mover={ply.turn}
            legal={position.legal}
            onMove={play}
            drawing={drawing}
          />
        ) : (
          <div class="board" />
        )}
        <div class="stack tight">
          <Select
            label="Position"
            options={isListed ? POSITIONS : [[fen, "Your own"], ...POSITIONS]}
            value={fen}
            onChange={(fen) => onChange({ fen })}
          />
          <TextField
            label="Or move the pieces, or paste a FEN"
            path="fen"
            value={fen}
            onChange={(fen) => onChange({ fen })}
          />
          <Slider label="Its mood" min={-100} max={100} step={5} value={mood} onChange={(mood) => onChange({ mood })} />
          <Toggle
            label="On a five-minute clock"
            value={clock !== null}
            onChange={(isOn) => onChange({ clock: isOn ? 30 : null })}
          />
          {clock !== null && (
            <Slider
              label="Seconds left"
              min={1}
              max={300}
              step={1}
              value={clock}
              onChange={(clock) => onChange({ clock })}
            />
          )}
        </div>
      </div>
      <div class={isStale ? "stale" : ""} aria-busy={isBusy}>
        {script && <Tastes trial={script} isScore={isScore} />}
        {why && <Flow why={why} />}
      </div>
    </aside>
  );
}
