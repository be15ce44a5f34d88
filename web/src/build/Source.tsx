import type { JSX } from "preact";
import { Choice, type Options, Select, Toggle } from "../ui/Fields";
import { ProblemsAt } from "../ui/Problems";
import { Amount } from "./Amount";
import { type Path, resting, spelt, useDraft, written } from "./draft";
import { withRating } from "./rating";
import type { Setting } from "./types";

interface SourceFile {
  use: string;
  calibrate?: boolean;
  imitate?: boolean;
  model?: string;
  network?: string;
  plugin?: string;
  skill?: Setting;
  engine?: string;
  slots?: SourceFile[];
  weight?: Setting;
  rating?: Setting;
}

const HINTS: Record<string, string> = {
  maia: "A model that plays the moves that people play.",
  stockfish: "An engine that errs on purpose, as much as the rating asks.",
  uci: "An engine that you have registered with foible setup engine.",
  plugin: "A script or another plugin. Where it declines, Maia has the move.",
  hybrid: "One of several sources is drawn for each move.",
};
const MODELS: Options = [
  ["maia-1", "Maia-1"],
  ["maia-3", "Maia-3, if you have installed it"],
];

export function Source({ path }: { path: Path }): JSX.Element {
  const { bot, catalogue, change, get, set, swap, toggle } = useDraft();
  const source = get<SourceFile>(path) ?? { use: "maia" };
  const { use, weight, rating, slots = [] } = source;
  const isSlot = path.length > 1;
  const put = (keys: Partial<SourceFile>) => set(path, { ...source, ...keys });
  const at = (key: string) => spelt([...path, key]);
  const kinds: Options = [
    ["maia", "Maia"],
    ["stockfish", "Stockfish"],
    ["uci", "Another engine"],
    ["hybrid", "A mix"],
    ["plugin", "A plugin"],
  ];
  const sources = catalogue.plugins.filter(({ kind }) => kind === "source").map(({ name }) => name);
  const offered = kinds.filter(
    ([kind]) =>
      kind === use ||
      ({ uci: catalogue.engines.length > 0, hybrid: !isSlot, plugin: sources.length > 0 }[kind] ?? true),
  );
  const choose = (kind: string) => {
    const mix = [
      { use: "maia", weight: 7 },
      { use: "stockfish", weight: 3 },
    ];
    const fresh = {
      use: kind,
      engine: kind === "uci" ? catalogue.engines[0] : undefined,
      plugin: kind === "plugin" ? sources.at(-1) : undefined,
      slots: kind === "hybrid" ? mix : undefined,
    };
    const source = { ...swap(path, use, kind, fresh), weight, rating };
    // The bot's rating may have moved while a mix was on the shelf.
    const then = isSlot ? bot.rating : swap(["rating"], use, kind, bot.rating);
    change((bot) => ({
      ...withRating({ ...written(bot, path, source), rating: then }, bot.rating),
      measured: bot.measured,
    }));
  };
  return (
    <div class="stack">
      <Choice
        label="Moves come from"
        path={at("use")}
        hint={HINTS[use]}
        options={offered}
        value={use}
        onChange={choose}
      />
      <ProblemsAt path={spelt(path)} exactly />
      {use === "plugin" && (
        <Select
          label="Plugin"
          path={at("plugin")}
          options={sources.map((name) => [name, name])}
          value={source.plugin ?? ""}
          onChange={(plugin) =>
            set(path, { ...swap(path, source.plugin ?? "", plugin, { use, plugin }), weight, rating })
          }
        />
      )}
      {source.network && <p class="hint">It has its own network, {source.network}.</p>}
      <ProblemsAt path={at("network")} />
      {use === "maia" && !source.network && (
        <Select
          label="Network"
          path={at("model")}
          options={MODELS}
          value={source.model ?? "maia-1"}
          onChange={(model) => put({ model })}
        />
      )}
      {use === "uci" && (
        <Select
          label="Engine"
          path={at("engine")}
          options={catalogue.engines.map((name) => [name, name])}
          value={source.engine ?? ""}
          onChange={(engine) => put({ engine })}
        />
      )}
      {use !== "hybrid" && (
        <Toggle
          label="Adjust it to the rating"
          path={at("calibrate")}
          value={source.calibrate !== false}
          onChange={(isOn) => put({ calibrate: isOn && undefined })}
        />
      )}
      {use === "maia" && (source.imitate || (source.calibrate !== false && source.model !== "maia-3")) && (
        <Toggle
          label="Imitate people of its rating as exactly as it can, though that plays weaker"
          path={at("imitate")}
          value={source.imitate === true}
          onChange={(isOn) => put({ imitate: isOn || undefined })}
        />
      )}
      {use === "stockfish" && (
        <Toggle
          label="Use Stockfish's own skill level, so that games do not repeat"
          value={source.skill !== undefined}
          onChange={(isOn) => toggle([...path, "skill"], isOn, 10)}
        />
      )}
      {source.skill !== undefined && (
        <Amount label="Skill level" path={[...path, "skill"]} min={0} max={20} step={1} otherwise={10} />
      )}
      {isSlot && (
        <div class="columns">
          <Amount label="Share of the moves" path={[...path, "weight"]} min={0} max={10} step={1} otherwise={1} />
          <Amount
            label="Its own rating"
            path={[...path, "rating"]}
            min={200}
            max={3600}
            step={10}
            otherwise={resting(bot.rating, 1500)}
          />
        </div>
      )}
      {[...slots.keys()].map((place) => (
        <div key={place} class="inset stack">
          <Source path={[...path, "slots", place]} />
          <button type="button" disabled={slots.length < 2} onClick={() => set([...path, "slots", place], undefined)}>
            Remove this source
          </button>
        </div>
      ))}
      {use === "hybrid" && (
        <button type="button" onClick={() => put({ slots: [...slots, { use: "maia" }] })}>
          Add a source
        </button>
      )}
    </div>
  );
}
