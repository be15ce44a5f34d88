import type { JSX } from "preact";
import { Adder } from "../ui/Fields";
import { NumberBox } from "../ui/NumberBox";
import { ProblemsAt } from "../ui/Problems";
import { titled } from "../words";
import { type Path, spelt, useDraft, useSignals } from "./draft";
import type { Gate } from "./types";

const STATES: Record<string, string[]> = {
  phase: ["opening", "middlegame", "endgame"],
  advantage: ["winning", "equal", "losing"],
  clock: ["bot-pressured", "opponent-pressured", "either-pressured"],
};

function isRange(gate: Gate | undefined): gate is { min?: number; max?: number } {
  return typeof gate === "object" && !Array.isArray(gate);
}

/** When a step acts. `path` is that of its "when". */
export function Gates({ path }: { path: Path }): JSX.Element {
  const { get, set } = useDraft();
  const gates = get<Record<string, Gate>>(path) ?? {};
  const signals = useSignals().filter(([name]) => !(name in gates));
  const states = (key: string, all: string[]) => {
    const held = [gates[key] ?? []].flat();
    const flip = (state: string) => {
      const next = all.filter((it) => held.includes(it) !== (it === state));
      set([...path, key], next.length > 1 ? next : next[0]);
    };
    return (
      <div key={key} class="chips">
        {all.map((state) => (
          <label key={state} class="chip small">
            <input type="checkbox" checked={held.includes(state)} onChange={() => flip(state)} />
            {titled(state)}
          </label>
        ))}
      </div>
    );
  };
  return (
    <fieldset class="stack tight wide">
      <legend>Only when</legend>
      {Object.entries(STATES).map(([key, all]) => !isRange(gates[key]) && states(key, all))}
      {Object.entries(gates).map(
        ([signal, gate]) =>
          isRange(gate) && (
            <div key={signal} class="row">
              {titled(signal)} is from
              {(["min", "max"] as const).map((end) => (
                <span key={end} class="row">
                  {end === "max" && "to"}
                  <NumberBox
                    name={`${titled(signal)}: ${end}`}
                    placeholder="any"
                    value={gate[end]}
                    onChange={(to) => set([...path, signal, end], to)}
                  />
                </span>
              ))}
              <button
                type="button"
                class="quiet"
                aria-label={`Remove the gate on ${signal}`}
                onClick={() => set([...path, signal], undefined)}
              >
                ✕
              </button>
            </div>
          ),
      )}
      <Adder
        label="And a signal is in a range"
        options={signals}
        onAdd={(signal) => set([...path, signal], { min: 0 })}
      />
      <ProblemsAt path={spelt(path)} />
    </fieldset>
  );
}
