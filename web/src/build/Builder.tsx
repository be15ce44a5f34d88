import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Preview as Previewed, Problem } from "../answers";
import { get, send } from "../api";
import { useChanges, useFetched, useStored } from "../hooks";
import { useBots } from "../play/bots";
import { Bar } from "../ui/Flow";
import { Alert, Problems, Trouble } from "../ui/Problems";
import { Tabs } from "../ui/Tabs";
import { capital } from "../words";
import { Basics } from "./Basics";
import { DraftContext } from "./draft";
import { Estimate } from "./Estimate";
import { Files } from "./Files";
import { Manners } from "./Manners";
import { Openings } from "./Openings";
import { Personality } from "./Personality";
import { DEFAULT_SCENE, Preview } from "./Preview";
import { Racks } from "./Racks";
import { Scripts } from "./Scripts";
import { isStyle } from "./steps";
import { Timing } from "./Timing";
import type { Bot, Catalogue } from "./types";
import { useBench, type Work } from "./work";

/** Each tab, with the keys of the file that it has every control for. */
const TABS: Record<string, string[]> = {
  Basics: [
    "name",
    "author",
    "description",
    "biography",
    "family",
    "rating",
    "offset",
    "budget",
    "floor",
    "source",
    "search",
  ],
  Personality: [],
  Openings: ["openings"],
  Timing: ["premoves"],
  Manners: ["draws", "mood", "game"],
  Pipeline: ["signals", "pipeline", "overrides"],
  Scripts: ["scripts"],
};

const [ONE_EDIT_MS, MOST_UNDOS] = [500, 100];

function tabOf({ path }: Problem): string | undefined {
  return Object.keys(TABS).find((tab) => TABS[tab]?.includes(path.split(/[.[]/)[0] ?? ""));
}

/** `open` is the id of a bot to start from, unless `code` is a link's. */
export function Builder({ open, code }: { open: string; code: string }): JSX.Element {
  const [bench, packs] = [useBench(), useChanges()];
  const { work } = bench;
  const [{ tab, script, ...scene }, setView] = useStored("builder", {
    tab: "Personality",
    script: "",
    ...DEFAULT_SCENE,
  });
  const parts = useFetched(`catalogue ${packs}`, () => get<Catalogue>("catalogue"));
  const listed = useBots();
  const { bot } = work;
  const trial = useFetched(bot && JSON.stringify([bot, scene, packs]), () =>
    send<Previewed>("preview", { bot, ...scene }),
  );
  const edits = useMemo(() => ({ earlier: [] as Work[], lastAt: -ONE_EDIT_MS, shelf: new Map() }), [bench.turn]);
  const change = (how: (bot: Bot) => Bot) => {
    // Two changes in one event must each see the other.
    const before = bench.latest().bot;
    if (!before) return;
    // A whole drag is one step to undo.
    if (performance.now() - edits.lastAt > ONE_EDIT_MS)
      edits.earlier = [...edits.earlier.slice(-MOST_UNDOS), bench.latest()];
    edits.lastAt = performance.now();
    bench.update({ bot: how(before), isChanged: true });
  };
  const undo = () => {
    edits.lastAt = -ONE_EDIT_MS;
    const before = edits.earlier.pop();
    // It is unchanged again unless it has been saved or deleted since.
    if (before) bench.update({ bot: before.bot, isChanged: before.isChanged || before.saved !== work.saved });
  };

  const bots = listed.value?.bots;
  if (!parts.value || !bots) return <Trouble failure={parts.failure ?? listed.failure} />;
  const scriptNames = Object.keys(bot?.scripts ?? {});
  const scripts = scriptNames.flatMap((name) => trial.value?.scripts[name]?.plugin ?? []);
  const catalogue = { ...parts.value, plugins: [...parts.value.plugins, ...scripts] };
  const openName = scriptNames.includes(script) ? script : scriptNames[0];
  const openScript = tab === "Scripts" ? trial.value?.scripts[openName ?? ""] : undefined;
  const problems = trial.failure?.problems ?? [];
  const elsewhere = problems.filter((problem) => problem.path !== "fen" && tabOf(problem) !== tab);
  return (
    <div class="stack">
      <Files bench={bench} bots={bots} onUndo={edits.earlier.length > 0 ? undo : undefined} open={{ id: open, code }} />
      {bot && (
        <Estimate bot={bot} isSound={!trial.failure} onLabel={(measured) => change((bot) => ({ ...bot, measured }))} />
      )}
      {work.notes.length > 0 && (
        <details class="notice">
          <summary>Imported from Blundermind. Some of its settings differ here.</summary>
          <ul>
            {work.notes.map((note) => (
              <li key={note}>{capital(note)}</li>
            ))}
          </ul>
        </details>
      )}
      {bot && (
        <DraftContext.Provider value={{ bot, catalogue, change, shelf: edits.shelf }}>
          <Problems.Provider value={problems}>
            <div class="builder">
              <div class="card">
                <Tabs
                  label="Parts of the bot"
                  tabs={Object.keys(TABS)}
                  current={tab}
                  flagged={problems.flatMap((it) => tabOf(it) ?? [])}
                  onChange={(tab) => setView({ tab })}
                >
                  {tab === "Basics" && <Basics signals={trial.value?.why.signals ?? {}} />}
                  {tab === "Personality" && (
                    <Personality presets={bots.filter((it) => it.family === "Personalities" && !it.own && !it.pack)} />
                  )}
                  {tab === "Openings" && <Openings />}
                  {tab === "Timing" && <Timing />}
                  {tab === "Manners" && <Manners />}
                  {tab === "Pipeline" && <Racks />}
                  {tab === "Scripts" && (
                    <Scripts name={openName} trial={openScript?.trial} onOpen={(script) => setView({ script })} />
                  )}
                </Tabs>
              </div>
              <div class="stack beside">
                {problems.length === 0 && <Trouble failure={trial.failure} />}
                {elsewhere.map((problem) => (
                  <Alert key={problem.path + problem.message}>
                    {tabOf(problem) ?? problem.path}: {problem.message}
                  </Alert>
                ))}
                <Preview
                  scene={scene}
                  onChange={setView}
                  why={trial.value?.why}
                  script={openScript?.trial}
                  isScore={isStyle(openScript?.plugin)}
                  isBusy={!trial.isCurrent}
                  isStale={Boolean(trial.failure)}
                />
              </div>
            </div>
            {trial.value && (
              <div class="glance stages" aria-hidden="true">
                <Bar why={trial.value.why} name="It plays" shares={trial.value.why.final} />
              </div>
            )}
          </Problems.Provider>
        </DraftContext.Provider>
      )}
    </div>
  );
}
