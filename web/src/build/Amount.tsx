import type { JSX } from "preact";
import { Field, type Labelled, Slider, type Span } from "../ui/Fields";
import { titled } from "../words";
import { CurveEditor, flatCurve } from "./CurveEditor";
import { isCurve, type Path, resting, spelt, useDraft, useSignals } from "./draft";
import type { Setting } from "./types";

interface Props extends Omit<Labelled, "path">, Span {
  /** Where it is in the bot; none while its step does not exist. */
  path?: Path;
  /** What it is when the file does not say. */
  otherwise: number;
  /** Words that the file may use in place of a number. */
  presets?: Record<string, number>;
  poles?: [string, string] | null;
  onChange?: (value: Setting) => void;
}

/** Any number of a bot: a slider, or a curve over a signal. */
export function Amount({ path, otherwise, presets = {}, onChange, ...rest }: Props): JSX.Element {
  const draft = useDraft();
  const signals = useSignals().map(([name]) => name);
  const value = path && draft.get<Setting>(path);
  const set = onChange ?? ((next: Setting) => path && draft.set(path, next));
  const number = typeof value === "string" ? (presets[value] ?? otherwise) : resting(value, otherwise);
  const flip = () => {
    const [from, to] = isCurve(value) ? ["curve", "number"] : ["number", "curve"];
    const fresh: Setting = isCurve(value)
      ? Number(number.toFixed(2))
      : flatCurve(signals.includes("psyche") ? "psyche" : "move-number", number);
    set(path ? draft.swap(path, from, to, fresh) : fresh);
  };
  const extra = (
    <button
      type="button"
      class="quiet small"
      aria-label={`${rest.label}: curve`}
      aria-pressed={isCurve(value)}
      title="Let it change with mood, the clock or any other signal"
      onClick={flip}
    >
      Curve
    </button>
  );
  const labelled = { ...rest, extra, path: path && spelt(path) };
  if (isCurve(value)) {
    return (
      <div class="wide">
        <Field {...labelled}>
          <CurveEditor label={rest.label} curve={value} span={rest} onChange={set} />
        </Field>
      </div>
    );
  }
  return (
    <div>
      <Slider {...labelled} value={number} onChange={set} />
      {Object.keys(presets).length > 1 && (
        <div class="chips">
          {Object.entries(presets).map(([name, preset]) => (
            <button
              key={name}
              type="button"
              class="chip small"
              aria-pressed={preset === number}
              onClick={() => set(name)}
            >
              {titled(name)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
