import type { JSX } from "preact";
import { Field } from "../ui/Fields";
import { resting, spelt, useDraft } from "./draft";
import { stepPath, withSetting } from "./steps";
import type { Setting } from "./types";

/** Two thumbs on one track, for the band of moves that the bot picks from. */
export function Window(): JSX.Element | null {
  const { bot, catalogue, change, get, plugin } = useDraft();
  const window = plugin("quality-window");
  if (!window) return null;
  const path = stepPath(bot, window);
  const end = (key: string, otherwise: number) => resting(path && get<Setting>([...path, "with", key]), otherwise);
  const [low, high] = [end("low", 0), end("high", 100)];
  const thumb = (key: string, name: string, value: number, limit: (to: number) => number) => (
    <input
      type="range"
      aria-label={name}
      min={0}
      max={100}
      value={value}
      onInput={({ currentTarget: input }) => {
        const to = limit(input.valueAsNumber);
        input.valueAsNumber = to;
        change((bot) => withSetting(bot, catalogue, window, ["with", key], to));
      }}
    />
  );
  return (
    <Field
      label="Move window"
      path={path && spelt(path)}
      extra={<span class="hint">{`${low}% to ${high}%`}</span>}
      hint="The left thumb cuts off the rarest moves, and the right one the most popular."
    >
      <div class="two-thumbs">
        <div style={{ left: `${low}%`, right: `${100 - high}%` }} />
        {thumb("low", "Window: rare end", low, (to) => Math.min(to, high - 1))}
        {thumb("high", "Window: popular end", high, (to) => Math.max(to, low + 1))}
      </div>
    </Field>
  );
}
