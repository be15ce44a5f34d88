import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Color, Ply, ShownLine } from "../answers";
import { get as fetched, send, withQuery } from "../api";
import { useFetched } from "../hooks";
import { Board } from "../ui/Board";
import { NumberField, TextField } from "../ui/Fields";
import { type Path, spelt, useDraft } from "./draft";

const MOST_SUGGESTIONS = 6;

interface Line {
  name?: string;
  eco?: string;
  moves?: string;
  weight?: number;
}

export function Remove({ path, what }: { path: Path; what: string }): JSX.Element {
  const { set } = useDraft();
  return (
    <button type="button" class="quiet" aria-label={`Remove this ${what}`} onClick={() => set(path, undefined)}>
      ✕
    </button>
  );
}

/** Codes, moves and names differ in their look: "b90", "b3" or "1...c5", and "Bird". */
function keyFor(text: string): keyof Line {
  if (/^\s*[a-e]\d\d/i.test(text)) return "eco";
  return /^\s*([\d.…]|n?[a-h][1-8])/i.test(text) ? "moves" : "name";
}

function written(plies: Ply[]): string {
  return plies
    .slice(1)
    .map(({ turn, number, san }) => (turn === "black" ? `${number}. ${san}` : san))
    .join(" ");
}

/** Shows a line, and a move on it goes on the line's end. */
function LineBoard({
  line,
  color,
  onMoves,
}: {
  line: Line;
  color: Color;
  onMoves: (moves: string) => void;
}): JSX.Element | null {
  const { value } = useFetched(JSON.stringify(line), () => send<ShownLine>("line", line));
  const last = value?.plies.at(-1);
  if (!value || !last) return null;
  const play = async (uci: string) =>
    onMoves(written((await send<ShownLine>("line", { moves: `${written(value.plies)} ${uci}` })).plies));
  return (
    <div class="line-board">
      <Board ply={last} orientation={color} mover={last.turn} legal={value.legal} onMove={play} />
      <p class="hint">{value.opening ?? "Play the line on the board."}</p>
      <button type="button" disabled={!last.san} onClick={() => onMoves(written(value.plies.slice(0, -1)))}>
        Take back a move
      </button>
    </div>
  );
}

/** One box takes a name, a code or moves. */
export function LineRow({ path, color }: { path: Path; color: Color }): JSX.Element {
  const { get, set } = useDraft();
  const line = get<Line>(path) ?? {};
  const [isSearching, setSearching] = useState(false);
  const [hasBoard, setBoard] = useState(false);
  const words = (isSearching && line.name) || null;
  const names = useFetched(words, () => fetched<string[]>(withQuery("openings", { q: words ?? "" }))).value;
  const put = (key: keyof Line, text: string, searches = false) => {
    setSearching(searches);
    set(path, { [key]: text || undefined, weight: line.weight });
  };
  return (
    <div class="stack tight">
      <div class="line-row">
        <TextField
          label="Opening"
          path={spelt(path)}
          placeholder="A name, a code or moves"
          value={line.moves ?? line.eco ?? line.name ?? ""}
          onChange={(text) => put(keyFor(text), text, true)}
          extra={
            <button type="button" class="quiet small" aria-pressed={hasBoard} onClick={() => setBoard(!hasBoard)}>
              Board
            </button>
          }
        />
        <NumberField
          label="Weight"
          placeholder="1"
          value={line.weight}
          onChange={(weight) => set([...path, "weight"], weight)}
        />
        <Remove path={path} what="opening" />
      </div>
      {words && (
        <div class="chips">
          {names?.slice(0, MOST_SUGGESTIONS).map((name) => (
            <button key={name} type="button" class="chip small" onClick={() => put("name", name)}>
              {name}
            </button>
          ))}
        </div>
      )}
      {hasBoard && <LineBoard line={line} color={color} onMoves={(moves) => put("moves", moves)} />}
    </div>
  );
}
