import type { JSX } from "preact";
import type { Color, Score } from "../answers";
import { score } from "../words";

interface Props {
  /** Both for White. */
  value?: Score | null;
  chance?: number;
  orientation: Color;
}

export function EvalBar({ value, chance = 50, orientation }: Props): JSX.Element {
  const filled = value && "mate" in value ? 100 * Number(chance > 50) : chance;
  const text = value ? score(value) : "";
  return (
    <div class={`eval-bar from-${orientation}`} role="img" aria-label={`Evaluation ${text}`}>
      <div style={{ height: `${filled}%` }} />
      <span class={filled >= 50 ? "for-white" : "for-black"}>
        {text.replace(/^[+−]/, "").replace(/^(\d\d)\.\d/, "$1")}
      </span>
    </div>
  );
}
