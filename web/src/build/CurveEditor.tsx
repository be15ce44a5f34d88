import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { draggable } from "../ui/drag";
import { NumberField, Select, type Span, Toggle } from "../ui/Fields";
import { NumberBox } from "../ui/NumberBox";
import { clamp, short } from "../words";
import { useSignals } from "./draft";
import type { Curve } from "./types";

type Range = [number, number];
type Point = [number, number];

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 348, 12, 132];
/** Where a new curve over each signal starts and ends. */
const USUAL: Record<string, Range> = {
  psyche: [-100, 100],
  mood: [-100, 100],
  eval: [-500, 500],
  "move-number": [1, 60],
  clock: [1, 300],
  "opponent-clock": [1, 300],
  "opponent-rating": [600, 2600],
  rating: [600, 2600],
  phase: [0, 2],
  complexity: [0, 1],
  haste: [0, 1],
};

export function flatCurve(by: string, height: number): Curve {
  const [low, high] = USUAL[by] ?? [0, 10];
  return { by, points: [low, (low + high) / 2, high].map((x) => [x, height]) };
}

/** A range that holds the values. It only grows, so that the chart stays still under a drag. */
function useExtent(values: number[], key: string): Range {
  const kept = useRef({ key, values });
  const all = [...(kept.current.key === key ? kept.current.values : []), ...values];
  const [low, high] = [Math.min(...all), Math.max(...all)];
  kept.current = { key, values: [low, high] };
  return [low, high > low ? high : low + 1];
}

interface Props {
  label: string;
  curve: Curve;
  span: Span;
  onChange: (curve: Curve) => void;
}

function Plot({ label, curve, span, onChange }: Props): JSX.Element {
  const { points } = curve;
  const isLog = curve.axis === "log" && points.every(([x]) => x > 0);
  const [warp, unwarp] = isLog ? [Math.log, Math.exp] : [Number, Number];
  const [xLow, xHigh] = useExtent(
    points.map(([x]) => warp(x)),
    `${curve.by} ${isLog}`,
  );
  // The whole span, unless it would dwarf the curve as it first was.
  const reach = useRef(2 * Math.max(1, ...points.map(([, y]) => Math.abs(y)))).current;
  const bounds =
    span.max - span.min <= 20 ? [span.min, span.max] : [Math.max(span.min, -reach), Math.min(span.max, reach)];
  const [yLow, yHigh] = useExtent([...bounds, ...points.map(([, y]) => y)], "");
  const across = (x: number) => LEFT + ((RIGHT - LEFT) * (warp(x) - xLow)) / (xHigh - xLow);
  const down = (y: number) => BOTTOM - ((BOTTOM - TOP) * (y - yLow)) / (yHigh - yLow);

  const put = (index: number, left: number, top: number) => {
    const round = (value: number, size: number) => Number(value.toFixed(clamp(2 - Math.floor(Math.log10(size)), 0, 6)));
    const raw = unwarp(xLow + ((xHigh - xLow) * (clamp(left, LEFT, RIGHT) - LEFT)) / (RIGHT - LEFT));
    const x = round(raw, isLog ? raw : xHigh - xLow);
    const y = round(yLow + ((yHigh - yLow) * (BOTTOM - clamp(top, TOP, BOTTOM))) / (BOTTOM - TOP), yHigh - yLow);
    const isInOrder = x > (points[index - 1]?.[0] ?? -Infinity) && x < (points[index + 1]?.[0] ?? Infinity);
    onChange({ ...curve, points: points.with(index, [isInOrder ? x : (points[index]?.[0] ?? x), y]) });
  };
  const press =
    (index: number, [x, y]: Point) =>
    (event: KeyboardEvent) => {
      const [dx, dy] = { ArrowLeft: [-6, 0], ArrowRight: [6, 0], ArrowUp: [0, -6], ArrowDown: [0, 6] }[event.key] ?? [];
      if (dx === undefined || dy === undefined) return;
      event.preventDefault();
      put(index, across(x) + dx, down(y) + dy);
    };
  const line = points.map(([x, y]) => `${across(x)},${down(y)}`);
  return (
    <svg class="curve" viewBox="0 0 360 156" aria-label={`${label} against ${curve.by}`}>
      <rect class="rim" x={LEFT} y={TOP} width={RIGHT - LEFT} height={BOTTOM - TOP} />
      {[yLow, yHigh].map((y) => (
        <text key={y} x={LEFT - 8} y={down(y) + 3} text-anchor="end">
          {short(y)}
        </text>
      ))}
      {[
        [LEFT, "start", short(unwarp(xLow))] as const,
        [(LEFT + RIGHT) / 2, "middle", curve.by] as const,
        [RIGHT, "end", short(unwarp(xHigh))] as const,
      ].map(([x, anchor, text]) => (
        <text key={anchor} x={x} y={BOTTOM + 18} text-anchor={anchor}>
          {text}
        </text>
      ))}
      <polyline
        class="line"
        points={[`${LEFT},${down(points[0]?.[1] ?? 0)}`, ...line, `${RIGHT},${down(points.at(-1)?.[1] ?? 0)}`].join(
          " ",
        )}
      />
      {[...points.entries()].map(([place, [x, y]]) => (
        <circle
          key={place}
          class="handle"
          cx={across(x)}
          cy={down(y)}
          r={5}
          tabindex={0}
          role="slider"
          aria-label={`${label}, point ${place + 1}`}
          aria-valuenow={y}
          aria-valuetext={`${y} at ${x}`}
          onKeyDown={press(place, [x, y])}
          {...draggable((to) => put(place, to.x, to.y))}
        />
      ))}
    </svg>
  );
}

/** Splits the widest gap, or goes on from a lone point. */
function withPoint(points: Point[]): Point[] {
  const gaps = points.slice(1).map(([x], index) => x - (points[index]?.[0] ?? 0));
  const index = Math.max(0, gaps.indexOf(Math.max(...gaps)));
  const [x, y] = points[index] ?? [0, 0];
  const [nextX, nextY] = points[index + 1] ?? [x + 2, y];
  return points.toSpliced(index + 1, 0, [(x + nextX) / 2, (y + nextY) / 2]);
}

export function CurveEditor(props: Props): JSX.Element {
  const { label, curve, onChange } = props;
  const signals = useSignals();
  const change = (keys: Partial<Curve>) => onChange({ ...curve, ...keys });
  // The curve over each signal that it has followed, for going back.
  const earlier = useRef(new Map<string, Curve>()).current;
  const follow = (by: string) => {
    earlier.set(curve.by, curve);
    const [low, high] = USUAL[by] ?? [0, 10];
    const spread = curve.points.map(
      ([, y], index): Point => [low + ((high - low) * index) / Math.max(1, curve.points.length - 1), y],
    );
    onChange(earlier.get(by) ?? { ...curve, by, axis: undefined, points: spread });
  };
  return (
    <div class="inset stack">
      <Select label={`${label} follows`} options={signals} value={curve.by} onChange={follow} />
      <Plot {...props} />
      <details>
        <summary>Points and options</summary>
        <div class="stack">
          {[...curve.points.entries()].map(([place, [x, y]]) => (
            <div key={place} class="row">
              At{" "}
              <NumberBox
                name={`Point ${place + 1}: signal`}
                value={x}
                onChange={(to = x) => change({ points: curve.points.with(place, [to, y]) })}
              />
              it is{" "}
              <NumberBox
                name={`Point ${place + 1}: value`}
                value={y}
                onChange={(to = y) => change({ points: curve.points.with(place, [x, to]) })}
              />
              <button
                type="button"
                class="quiet"
                aria-label={`Remove point ${place + 1}`}
                disabled={curve.points.length < 2}
                onClick={() => change({ points: curve.points.toSpliced(place, 1) })}
              >
                ✕
              </button>
            </div>
          ))}
          <button type="button" onClick={() => change({ points: withPoint(curve.points) })}>
            Add a point
          </button>
          <Toggle
            label="Logarithmic axis"
            value={curve.axis === "log"}
            onChange={(isLog) => change({ axis: isLog ? "log" : undefined })}
          />
          <Select
            label="Multiplied by"
            options={[["", "Nothing"], ...signals]}
            value={curve.times ?? ""}
            onChange={(times) => change({ times: times || undefined })}
          />
          <NumberField
            label="When the signal has no value"
            placeholder="default"
            value={curve.otherwise}
            onChange={(otherwise) => change({ otherwise })}
          />
        </div>
      </details>
    </div>
  );
}
