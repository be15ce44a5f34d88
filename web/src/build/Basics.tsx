import type { JSX } from "preact";
import { NumberField, TextField, Toggle } from "../ui/Fields";
import { Amount } from "./Amount";
import { useDraft } from "./draft";
import { Numbers } from "./Section";
import { Source } from "./Source";

const RECOMMENDED = "recommended";

/** `signals` are those of the chart's position, which say what "recommended" comes to. */
export function Basics({ signals }: { signals: Record<string, number> }): JSX.Element {
  const { bot, change, get, set } = useDraft();
  const text = (key: string, label: string) => (
    <TextField
      label={label}
      path={key}
      value={get<string>([key]) ?? ""}
      onChange={(to) => set([key], key === "name" ? to : to || undefined)}
    />
  );
  const isRecommended = get(["budget"]) === RECOMMENDED && get(["floor"]) === RECOMMENDED;
  const hasFloor = get(["floor"]) !== undefined;
  return (
    <>
      <div class="columns">
        {text("name", "Name")}
        {text("author", "Made by")}
        <div class="wide">{text("description", "Its character, in a line")}</div>
        <div class="wide">{text("biography", "Its story")}</div>
      </div>
      <h2>Strength</h2>
      <Amount
        label="Rating"
        hint={bot.measured ? `Its habits change how strong it is: it was measured at ${bot.measured}.` : undefined}
        path={["rating"]}
        min={200}
        max={3600}
        step={10}
        otherwise={1500}
      />
      <Amount
        label="Budget"
        hint="The most centipawns that it gives up for the sake of its style. More also makes every slider push harder."
        path={["budget"]}
        min={0}
        max={300}
        step={5}
        otherwise={100}
        presets={{ [RECOMMENDED]: signals.budget ?? 100 }}
      />
      <Toggle
        label="It has a floor"
        value={hasFloor}
        onChange={(isOn) => set(["floor"], isOn ? RECOMMENDED : undefined)}
      />
      {hasFloor && (
        <Amount
          label="Floor"
          hint="No move that loses more centipawns than this is ever played. Its other moves get weaker to pay for that."
          path={["floor"]}
          min={0}
          max={1000}
          step={10}
          otherwise={300}
          presets={{ [RECOMMENDED]: signals.floor ?? 300 }}
        />
      )}
      <button
        type="button"
        disabled={isRecommended}
        onClick={() => change((bot) => ({ ...bot, budget: RECOMMENDED, floor: RECOMMENDED }))}
      >
        {isRecommended ? "Budget and floor are as recommended for its rating" : "Use the recommended budget and floor"}
      </button>
      <h2>Source</h2>
      <Source path={["source"]} />
      <details>
        <summary>Advanced</summary>
        <Numbers path={["search"]} definition="Search">
          <NumberField
            label="Offset"
            path="offset"
            hint="Elo added to make up for what its style costs. foible rate --fix measures it."
            value={get<number>(["offset"])}
            onChange={(offset) => set(["offset"], offset)}
          />
          {text("family", "Family")}
        </Numbers>
      </details>
    </>
  );
}
