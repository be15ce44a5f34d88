import type { ComponentChildren, JSX } from "preact";
import { clamp } from "../words";

export interface TrendPoint {
  x: number;
  y: number;
  /** The class of a dot, if it has one. */
  dot?: string;
}

interface Props {
  label: string;
  points: TrendPoint[];
  /** The last x, and the range of y. */
  end: number;
  range: [number, number];
  /** The x that the board shows. */
  at: number;
  onPick: (x: number) => void;
  /** Drawn beneath the line, in percent. */
  children?: ComponentChildren;
  class: string;
}

/** A line over the moves of a game. The move list gives the keyboard what a click does here. */
export function Trend({
  label,
  points,
  end,
  range: [low, high],
  at,
  onPick,
  children,
  class: kind,
}: Props): JSX.Element {
  const across = (x: number) => (100 * x) / Math.max(end, 1);
  const down = (y: number) => clamp((100 * (high - y)) / (high - low), 0, 100);
  const line = points.map(({ x, y }) => `${across(x)},${down(y)}`).join(" ");
  const pick = (event: PointerEvent & { currentTarget: Element }) => {
    const box = event.currentTarget.getBoundingClientRect();
    onPick(Math.round((end * (event.clientX - box.left)) / box.width));
  };
  return (
    <svg class={`trend ${kind}`} role="img" aria-label={label} onPointerDown={pick}>
      {children}
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <polygon class="area" points={`0,100 ${line} 100,100`} />
        <polyline class="line" points={line} />
        <polyline class="grid" points="0,50 100,50" />
        <polyline class="cursor" points={`${across(at)},0 ${across(at)},100`} />
      </svg>
      {points.map(
        ({ x, y, dot }) => dot && <circle key={x} class={dot} cx={`${across(x)}%`} cy={`${down(y)}%`} r={4} />,
      )}
    </svg>
  );
}
