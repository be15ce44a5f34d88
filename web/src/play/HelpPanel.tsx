import type { JSX } from "preact";
import type { Mark } from "../answers";
import { Slider, Toggle } from "../ui/Fields";
import { Trouble } from "../ui/Problems";
import { titled } from "../words";
import { type Help, type Judgement, OVERLAYS } from "./help";

interface Props {
  help: Help;
  onChange: (change: Partial<Help>) => void;
}

export function VisionPanel({ help: { overlays }, onChange, marks }: Props & { marks: Mark[] }): JSX.Element {
  const flip = (overlay: string) => OVERLAYS.filter((it) => overlays.includes(it) !== (it === overlay));
  return (
    <>
      <div class="chips">
        {OVERLAYS.map((overlay) => (
          <label key={overlay} class="chip">
            <input
              type="checkbox"
              checked={overlays.includes(overlay)}
              onChange={() => onChange({ overlays: flip(overlay) })}
            />
            {overlay === "x-rays" ? "X-rays" : titled(overlay)}
          </label>
        ))}
      </div>
      <ul class="marks" aria-label="On the board">
        {marks.map(({ text, tone }) => (
          <li key={text} class={tone}>
            {text}
          </li>
        ))}
      </ul>
      {marks.length === 0 && (
        <p class="hint">
          {overlays.length > 0
            ? "There is none of that here."
            : "Pick what to draw on the board. Green is in your favour, and red is against you."}
        </p>
      )}
    </>
  );
}

export function EnginePanel({ help, onChange, judgement }: Props & { judgement: Judgement }): JSX.Element {
  const reached = help.bar || help.labels ? judgement.latest?.depth : undefined;
  return (
    <>
      <Toggle label="Evaluation bar" value={help.bar} onChange={(bar) => onChange({ bar })} />
      <Toggle label="Label each move" value={help.labels} onChange={(labels) => onChange({ labels })} />
      <Slider
        label="Depth"
        min={1}
        max={30}
        step={1}
        value={help.depth}
        onChange={(depth) => onChange({ depth: Math.max(1, Math.round(depth)) })}
      />
      <Slider
        label="Seconds at most"
        min={0.1}
        max={10}
        step={0.1}
        value={help.seconds}
        onChange={(seconds) => onChange({ seconds })}
      />
      <p class="hint">
        This is a separate engine, so the bot never waits for it. {reached && `It reached depth ${reached} here.`}
      </p>
      <Trouble failure={judgement.failure} />
    </>
  );
}
