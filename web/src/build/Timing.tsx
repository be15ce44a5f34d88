import type { JSX } from "preact";
import { type Options, Select } from "../ui/Fields";
import { titled } from "../words";
import { useDraft } from "./draft";
import { Steps } from "./Racks";
import { Section } from "./Section";
import { Params } from "./StepEditor";
import type { Plugin, Step } from "./types";

function writes(plugin: Plugin | undefined, ...signals: string[]): boolean {
  return Boolean(plugin?.writes.some(({ name }) => signals.includes(name)));
}

/** A mode sets the think time, and says whether it is loose. A habit only changes that time. */
function isMode(plugin: Plugin | undefined): boolean {
  return writes(plugin, "loose-timing");
}

function isHabit(plugin: Plugin | undefined): boolean {
  return writes(plugin, "think-time") && !isMode(plugin);
}

export function Timing(): JSX.Element {
  const { bot, catalogue, set, swap, plugin } = useDraft();
  const signals = bot.signals ?? [];
  const place = signals.findIndex(({ use }) => isMode(plugin(use)));
  const mode = signals[place];
  const modes: Options = catalogue.plugins.filter(isMode).map(({ name }) => [name, titled(name)]);
  const choose = (use: string) => {
    const fresh = { id: "timing", use };
    if (mode) set(["signals", place], swap(["signals", place], mode.use, use, fresh));
    else set(["signals"], [fresh, ...signals]);
  };
  const isPressure = (step: Step) => Boolean(step.id?.startsWith("pressure-"));
  return (
    <>
      <Select
        label="How long it thinks"
        hint={plugin(mode?.use ?? "")?.summary}
        options={mode ? modes : [["", "No pause"], ...modes]}
        value={mode?.use ?? ""}
        onChange={choose}
      />
      {mode && (
        <div class="columns">
          <Params path={["signals", place]} />
        </div>
      )}
      <h2>Habits</h2>
      <Steps rack="signals" only={({ use }) => isHabit(plugin(use))} adding={["Add a habit", isHabit]} />
      {[...signals, ...(bot.pipeline ?? [])].some(isPressure) && (
        <>
          <h2>Time pressure</h2>
          <p class="hint">
            As its clock runs low, one curve takes rating away and the other pushes it toward rarer moves.
          </p>
          <Steps rack="signals" only={isPressure} />
          <Steps rack="pipeline" only={isPressure} />
        </>
      )}
      <h2>Premoves</h2>
      <Section label="It answers at once when it is sure of your move" path={["premoves"]} definition="Premoves" />
    </>
  );
}
