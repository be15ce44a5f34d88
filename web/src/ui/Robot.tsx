import type { JSX } from "preact";

const INK = "#22262e";
const AERIALS = [
  "M48 25V14m-4 0h8",
  "M38 25l-7-11M58 25l7-11",
  "M48 25l-5-5 10-4-5-5",
  "M36 25v-7h24v7",
  "M41 25v-9M55 25v-13",
];
const EYES = [
  "M38 43v3M58 43v3",
  "M33 46q5-7 10 0M53 46q5-7 10 0",
  "M33 40l10 4M63 40l-10 4M38 47v1M58 47v1",
  "M33 45h10M58 42v5",
  "M32 40h32v9H32zM40 44v1M56 44v1",
  "M32 44a6 6 0 1 0 12 0 6 6 0 1 0-12 0M52 44a6 6 0 1 0 12 0 6 6 0 1 0-12 0M39 44v1M57 44v1",
];
const MOUTHS = [
  "M40 59h16",
  "M38 56q10 9 20 0",
  "M37 55h22v8H37zM44 55v8M52 55v8",
  "M37 60l5-4 6 4 6-4 5 4",
  "M41 60q9 2 16-4",
];
const CORNERS = [3, 10, 20];

/** FNV-1a. */
function hash(text: string): number {
  return [...text].reduce((sum, letter) => Math.imul(sum ^ (letter.codePointAt(0) ?? 0), 0x1000193), 0x811c9dc5) >>> 0;
}

/** A face for a bot that has no portrait. The same name always gives the same one. */
export function Robot({ name }: { name: string }): JSX.Element {
  const number = (part: string) => hash(`${name} ${part}`) >>> 8;
  const pick = <T,>(part: string, choices: T[]) => choices[number(part) % choices.length];
  const [hue, metal] = [number("hue") % 360, number("metal") % 360];
  return (
    <svg class="portrait" viewBox="0 0 96 96" aria-hidden="true">
      <rect width={96} height={96} fill={`hsl(${hue} 45% 85%)`} />
      <g fill="none" stroke={INK} stroke-width={2.5} stroke-linecap="round" stroke-linejoin="round">
        <path d="M42 66h12v12H42zM17 41h62v12H17z" fill="#8b94a3" />
        <rect x={20} y={76} width={56} height={30} rx={10} fill={`hsl(${hue} 40% 52%)`} />
        <path d={pick("aerial", AERIALS)} />
        <rect x={23} y={25} width={50} height={44} rx={pick("head", CORNERS)} fill={`hsl(${metal} 38% 76%)`} />
        <path d={pick("eyes", EYES)} stroke-width={3} />
        <path d={pick("mouth", MOUTHS)} />
      </g>
    </svg>
  );
}
