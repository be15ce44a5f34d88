import type { JSX } from "preact";
import { type Options, Select } from "../ui/Fields";
import type { Method } from "./shelf";

const POLICIES: Options = [
  ["v2", "With theory and rare finds"],
  ["v1", "Four grades"],
  ["gimmicks-v1", "Seven labels"],
];
const TIERS: Options = [
  ["", "What suits this machine"],
  ["low", "Quick (depth 10)"],
  ["mid", "Careful (depth 14)"],
  ["high", "Deep (depth 18)"],
];

export function MethodFields({
  method,
  onChange,
}: {
  method: Method;
  onChange: (change: Partial<Method>) => void;
}): JSX.Element {
  return (
    <div class="columns">
      <Select label="Grading" options={POLICIES} value={method.policy} onChange={(policy) => onChange({ policy })} />
      <Select label="Analysis" options={TIERS} value={method.tier} onChange={(tier) => onChange({ tier })} />
    </div>
  );
}
