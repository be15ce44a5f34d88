import type { JSX } from "preact";
import { clamp, signed } from "../words";
import { draggable } from "./drag";

/** The eleven sliders, by plugin. */
export const SPOKES: Record<string, string> = {
  chaos: "Chaos",
  complicate: "Complicate",
  "space-cadet": "Space",
  "fort-knox": "Fort Knox",
  gambito: "Gambito",
  trade: "Trade",
  structure: "Structure",
  hustle: "Hustle",
  luck: "Luck",
  panicky: "Panicky",
  attacker: "Attacker",
};
const PLUGINS = Object.keys(SPOKES);
/** The radius at 0, and what each step of strength adds. */
const [MIDDLE, STEP] = [60, 8];

function direction(spoke: number): [number, number] {
  const angle = (2 * Math.PI * spoke) / PLUGINS.length;
  return [Math.sin(angle), -Math.cos(angle)];
}

function place(spoke: number, strength: number): [number, number] {
  const [x, y] = direction(spoke);
  return [x * (MIDDLE + STEP * strength), y * (MIDDLE + STEP * strength)];
}

function outline(strengthOf: (plugin: string) => number): string {
  return PLUGINS.map((plugin, spoke) => place(spoke, strengthOf(plugin)).join(",")).join(" ");
}

interface Props {
  strengths: Record<string, number>;
  onChange: (plugin: string, strength: number) => void;
}

function Handle({
  spoke,
  strength,
  name,
  onChange,
}: {
  spoke: number;
  strength: number;
  name: string;
  onChange: (to: number) => void;
}): JSX.Element {
  const [[x, y], [dx, dy], [textX, textY]] = [place(spoke, strength), direction(spoke), place(spoke, 6.5)];
  const set = (to: number) => {
    const whole = clamp(Math.round(to), -5, 5) + 0;
    if (whole !== strength) onChange(whole);
  };
  const press = (event: KeyboardEvent) => {
    const by = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    set(strength + by);
  };
  return (
    <g>
      <text x={textX} y={textY + 3} text-anchor={Math.abs(dx) < 0.1 ? "middle" : dx > 0 ? "start" : "end"}>
        {name}
        {strength !== 0 && <tspan class="value"> {signed(strength, Number(strength % 1 !== 0))}</tspan>}
      </text>
      <circle
        class="handle"
        cx={x}
        cy={y}
        r={5}
        tabindex={0}
        role="slider"
        aria-label={`${name} spoke`}
        aria-valuemin={-5}
        aria-valuemax={5}
        aria-valuenow={strength}
        onKeyDown={press}
        {...draggable((point) => set((point.x * dx + point.y * dy - MIDDLE) / STEP))}
      />
    </g>
  );
}

export function Radar({ strengths, onChange }: Props): JSX.Element {
  const strengthOf = (plugin: string) => clamp(strengths[plugin] ?? 0, -5, 5);
  const traits = PLUGINS.filter(strengthOf).map((plugin) => `${SPOKES[plugin]} ${signed(strengthOf(plugin))}`);
  return (
    <svg class="radar" viewBox="-185 -128 370 250" aria-label={traits.join(", ") || "All sliders at 0"}>
      <polygon class="rim" points={outline(() => 5)} />
      {PLUGINS.map((plugin, spoke) => (
        <polyline key={plugin} class="grid" points={`${place(spoke, -5)} ${place(spoke, 5)}`} />
      ))}
      <polygon class="zero" points={outline(() => 0)} />
      <polygon class="shape" points={outline(strengthOf)} />
      {Object.entries(SPOKES).map(([plugin, name], spoke) => (
        <Handle
          key={plugin}
          spoke={spoke}
          name={name}
          strength={strengthOf(plugin)}
          onChange={(to) => onChange(plugin, to)}
        />
      ))}
    </svg>
  );
}
