import type { ComponentChildren, JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { Select, TextField, Toggle } from "../ui/Fields";
import { isUnder, Problems, ProblemsAt } from "../ui/Problems";
import { signed, titled } from "../words";
import { Amount } from "./Amount";
import { isCurve, type Path, spelt, useDraft } from "./draft";
import { Gates } from "./Gates";
import { DEFAULT_STRENGTH } from "./steps";
import type { Param, Step } from "./types";

/** The control that a parameter's own declaration asks for. */
function ParamField({ param, path }: { param: Param; path: Path }): JSX.Element {
  const { get, set } = useDraft();
  const shared = { label: titled(param.name), hint: param.summary };
  const plain = { ...shared, path: spelt(path), onChange: (value: unknown) => set(path, value) };
  const value = get(path) ?? param.default;
  switch (param.type) {
    case "flag":
      return <Toggle {...plain} value={Boolean(value)} />;
    case "choice":
      return <Select {...plain} value={String(value)} options={param.options.map((it) => [it, titled(it)])} />;
    case "text":
      return <TextField {...plain} value={String(value)} />;
    default:
      return (
        <Amount
          {...shared}
          path={path}
          min={param.min}
          max={param.max}
          step={param.type === "integer" ? 1 : undefined}
          otherwise={Number(param.default)}
          presets={param.type === "number" ? param.presets : undefined}
        />
      );
  }
}

export function Params({ path }: { path: Path }): JSX.Element {
  const { get, plugin } = useDraft();
  return (
    <>
      {plugin(get<Step>(path)?.use ?? "")?.params.map((param) => (
        <ParamField key={param.name} param={param} path={[...path, "with", param.name]} />
      ))}
    </>
  );
}

function gist(step: Step, takesStrength: boolean): string {
  const strength = step.strength ?? DEFAULT_STRENGTH;
  const curve = [step.strength, ...Object.values(step.with ?? {})].find(isCurve);
  const parts = [
    takesStrength && typeof strength === "number" && signed(strength, Number(strength % 1 !== 0)),
    curve && `follows ${curve.by}`,
    step.when && "gated",
  ];
  return parts.filter(Boolean).join(" · ");
}

interface Props {
  path: Path;
  /** Further buttons for its heading. */
  children?: ComponentChildren;
  isOpen?: boolean;
}

export function StepEditor({ path, children, isOpen = false }: Props): JSX.Element {
  const draft = useDraft();
  const [wantsOpen, setOpen] = useState(isOpen);
  const hasProblem = useContext(Problems).some((problem) => isUnder(problem.path, spelt(path)));
  const step = draft.get<Step>(path) as Step;
  const plugin = draft.plugin(step.use);
  const name = titled(step.id ?? step.use);
  return (
    <li class={`step-card ${plugin?.kind} ${step.bypass ? "bypassed" : ""}`} aria-label={name}>
      <div class="step-head">
        <input
          type="checkbox"
          aria-label={`${name} is on`}
          title="Untick to bypass it"
          checked={!step.bypass}
          onChange={() => draft.set([...path, "bypass"], step.bypass ? undefined : true)}
        />
        <button
          type="button"
          class="opener"
          aria-expanded={wantsOpen || hasProblem}
          onClick={() => setOpen(!wantsOpen)}
        >
          <strong>{name}</strong> <span class="hint">{gist(step, Boolean(plugin?.takes_strength))}</span>
        </button>
        {children}
        <button type="button" class="quiet" aria-label={`Remove ${name}`} onClick={() => draft.set(path, undefined)}>
          ✕
        </button>
      </div>
      {(wantsOpen || hasProblem) && (
        <div class="columns step-body">
          <div class="wide">
            <p class="hint">{plugin?.summary}</p>
            <ProblemsAt path={spelt(path)} exactly />
            {["use", "id"].map((key) => (
              <ProblemsAt key={key} path={spelt([...path, key])} />
            ))}
          </div>
          {plugin?.takes_strength && (
            <Amount
              label="Strength"
              path={[...path, "strength"]}
              min={-5}
              max={5}
              step={0.5}
              otherwise={DEFAULT_STRENGTH}
              poles={plugin.poles}
            />
          )}
          <Params path={path} />
          <Gates path={[...path, "when"]} />
        </div>
      )}
    </li>
  );
}
