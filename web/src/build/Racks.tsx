import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Adder, type Options } from "../ui/Fields";
import { ProblemsAt } from "../ui/Problems";
import { titled } from "../words";
import { useDraft } from "./draft";
import { StepEditor } from "./StepEditor";
import { rackOf, withStep } from "./steps";
import type { Plugin, Rack, Step } from "./types";

interface Props {
  rack: Rack;
  /** With this, only some of the steps are listed, and they cannot be reordered. */
  only?: (step: Step) => boolean;
  areOpen?: boolean;
  /** The words of the control that adds a step, and which plugins it offers. */
  adding?: [string, (plugin: Plugin) => boolean];
}

export function Steps({ rack, only, areOpen, adding }: Props): JSX.Element {
  const { bot, catalogue, change, set, plugin } = useDraft();
  const steps = bot[rack] ?? [];
  const added = useRef<Step | undefined>(undefined);
  const list = useRef<HTMLOListElement>(null);
  const keys = steps.map(
    (step, index) => `${step.id ?? step.use} ${steps.slice(0, index).filter(({ use }) => use === step.use).length}`,
  );
  const move = (index: number, by: number) => {
    if (!steps[index + by]) return;
    set([rack], steps.toSpliced(index, 1).toSpliced(index + by, 0, steps[index] as Step));
    // The button moves with its step, which would cost it the focus.
    setTimeout(() => list.current?.children[index + by]?.querySelector<HTMLElement>(`[data-by="${by}"]`)?.focus());
  };
  const add = (name: string) => {
    const [chosen, step] = [plugin(name), { use: name }];
    added.current = step;
    if (chosen) change((bot) => withStep(bot, catalogue, chosen, step));
  };
  const offered = catalogue.plugins
    .filter((it) => it.kind !== "voice" && rackOf(it) === rack && adding?.[1](it))
    .sort((a, b) => a.name.localeCompare(b.name));
  const options: Options = offered.map(({ name, summary }) => [name, `${titled(name)}: ${summary}`]);
  return (
    <>
      <ol class="rack" ref={list}>
        {steps.map(
          (step, index) =>
            (only?.(step) ?? true) && (
              <StepEditor key={keys[index]} path={[rack, index]} isOpen={areOpen || step === added.current}>
                {!only &&
                  [-1, 1].map((by) => (
                    <button
                      key={by}
                      type="button"
                      class="quiet"
                      data-by={by}
                      aria-label={`Move ${titled(step.id ?? step.use)} ${by < 0 ? "up" : "down"}`}
                      aria-disabled={!steps[index + by]}
                      onClick={() => move(index, by)}
                    >
                      {by < 0 ? "↑" : "↓"}
                    </button>
                  ))}
              </StepEditor>
            ),
        )}
      </ol>
      {adding && <Adder label={adding[0]} options={options} onAdd={add} />}
      {!only && <ProblemsAt path={rack} exactly />}
    </>
  );
}

export function Racks(): JSX.Element {
  return (
    <>
      <h2>Signals</h2>
      <p class="hint">
        These run first, and work out numbers such as mood and think time for curves and gates to follow.
      </p>
      <Steps rack="signals" adding={["Add a signal", () => true]} />
      <h2>Pipeline</h2>
      <p class="hint">
        Each step reshapes the chances of the moves, from the top down. Those above Hold strength change its style and
        not its strength.
      </p>
      <Steps rack="pipeline" adding={["Add a step", () => true]} />
      <h2>Overrides</h2>
      <p class="hint">Each may take a move over from the source, the floor and the pipeline.</p>
      <Steps rack="overrides" adding={["Add an override", ({ kind }) => kind === "source"]} />
    </>
  );
}
