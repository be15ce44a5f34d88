import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { NumberField, TextField, Toggle } from "../ui/Fields";
import { Amount } from "./Amount";
import { useDraft } from "./draft";
import { RATINGS, withRating } from "./rating";
import { Numbers } from "./Section";
import { Source } from "./Source";
import type { Bot, Curve, Setting } from "./types";

const RECOMMENDED = "recommended";

function Rating(): JSX.Element {
  const { bot, change, set } = useDraft();
  // A drag may pass an end of the scale, so each step of it starts from the bot as it was before.
  const run = useRef<{ first: Bot; last: Bot }>(undefined);
  const rate = (rating: Setting) =>
    change((bot) => {
      const first = run.current?.last === bot ? run.current.first : bot;
      run.current = { first, last: withRating(first, rating) };
      return run.current.last;
    });
  return (
    <>
      <Amount label="Rating" path={["rating"]} {...RATINGS} step={10} otherwise={1500} onChange={rate} />
      {bot.measured && (
        <p class="hint">
          Its habits change how strong it is, so it has a measured label of {bot.measured}.{" "}
          <button type="button" class="plain" onClick={() => set(["measured"], undefined)}>
            Label it by its rating instead
          </button>
        </p>
      )}
    </>
  );
}

function Offset(): JSX.Element {
  const { get, set } = useDraft();
  const offset = get<number | Curve>(["offset"]);
  if (typeof offset !== "object") {
    return (
      <NumberField
        label="Offset"
        path="offset"
        hint="Elo added to make up for what its style costs. foible rate --fix measures it."
        value={offset}
        onChange={(to) => set(["offset"], to)}
      />
    );
  }
  const points = offset.points.map(([rating, elo]) => `${elo} at ${rating}`);
  return (
    <p class="hint wide">
      Its offset, which makes up for what its style costs, is {points.join(", ")}.{" "}
      <button type="button" class="plain" onClick={() => set(["offset"], undefined)}>
        Remove it
      </button>
    </p>
  );
}

/** `signals` are those of the chart's position, which say what "recommended" comes to. */
export function Basics({ signals }: { signals: Record<string, number> }): JSX.Element {
  const { change, get, set, toggle } = useDraft();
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
      <Rating />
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
      <Toggle label="It has a floor" value={hasFloor} onChange={(isOn) => toggle(["floor"], isOn, RECOMMENDED)} />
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
          <Offset />
          {text("family", "Family")}
        </Numbers>
      </details>
    </>
  );
}
