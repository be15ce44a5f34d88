import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Color } from "../answers";
import { Portrait } from "../ui/Portrait";
import type { LiveGame } from "./useGame";

const LOW_MS = 20_000;

function clockFace(milliseconds: number): string {
  const seconds = Math.floor(milliseconds / 1000);
  const pad = (part: number) => String(Math.floor(part) % 60).padStart(2, "0");
  if (seconds >= 3600) return `${Math.floor(seconds / 3600)}:${pad(seconds / 60)}:${pad(seconds)}`;
  const tenths = milliseconds < LOW_MS ? `.${Math.floor(milliseconds / 100) % 10}` : "";
  return `${Math.floor(seconds / 60)}:${pad(seconds)}${tenths}`;
}

export function SeatBar({ game, color }: { game: LiveGame; color: Color }): JSX.Element {
  const seat = game[color];
  const hasTurn = !game.outcome && game.plies.at(-1)?.turn === color;
  const toFlag = hasTurn ? game.to_flag : null;
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = toFlag === null ? undefined : setInterval(() => tick(performance.now()), 100);
    return () => clearInterval(timer);
  }, [toFlag]);
  // Under a delay, the time to the flag starts above what the clock shows.
  const left = toFlag === null ? Number.POSITIVE_INFINITY : Math.max(0, toFlag - (performance.now() - game.readAt));
  const shown = Math.min(seat.clock ?? 0, left);
  return (
    <div class={hasTurn ? "seat active" : "seat"}>
      <i class={`side ${color}`} />
      {color !== game.human && <Portrait bot={seat} />}
      <strong>{seat.name}</strong>
      {seat.rating !== null && <span class="badge">{seat.rating}</span>}
      {seat.has_voice && (
        <span class="speech" aria-live="polite" title={seat.says ?? undefined}>
          {seat.says && <q>{seat.says}</q>}
        </span>
      )}
      {seat.clock !== null && (
        <span class={shown < LOW_MS ? "clock low" : "clock"} role="timer" aria-label={`${seat.name}: clock`}>
          {clockFace(shown)}
        </span>
      )}
    </div>
  );
}
