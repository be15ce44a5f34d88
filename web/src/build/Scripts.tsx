import type { JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import type { Scripting, ScriptTrial } from "../answers";
import { get } from "../api";
import { useFetched } from "../hooks";
import { Code } from "../script/Code";
import { mistakesIn } from "../script/mistakes";
import { Choice, type Options, Select, TextField } from "../ui/Fields";
import { Alert, Problems, Trouble } from "../ui/Problems";
import { capital } from "../words";
import { useDraft, useSignals, written } from "./draft";
import { Steps } from "./Racks";
import { RACKS, withStep } from "./steps";
import type { Bot, Catalogue } from "./types";

const KINDS: Record<string, string> = {
  attractor: "Attractor: scores each move",
  metric: "Metric: measures the position",
  stage: "Stage: rewrites the chances",
  signal: "Signal: publishes a number",
  source: "Source: takes a move over",
  voice: "Voice: says a line",
};

function withScript(bot: Bot, catalogue: Catalogue, name: string, kind: string, text: string): Bot {
  const holding = written(bot, ["scripts", name], text.trimEnd().split("\n"));
  if (kind === "voice") return { ...holding, voice: { lines: bot.voice?.lines, use: name } };
  return withStep(holding, catalogue, { name, kind }, { use: name });
}

function withoutScript(bot: Bot, name: string): Bot {
  const rest = written(bot, ["scripts", name], undefined);
  for (const rack of RACKS) rest[rack] &&= rest[rack].filter(({ use }) => use !== name);
  return rest.voice?.use === name ? { ...rest, voice: rest.voice.lines && { lines: rest.voice.lines } } : rest;
}

function NewScript({ scripting, onAdd }: { scripting: Scripting; onAdd: (name: string) => void }): JSX.Element {
  const { bot, catalogue, change } = useDraft();
  const [typed, setTyped] = useState("");
  const [kind, setKind] = useState("attractor");
  const stem = (typed.trim() || `my-${kind}`)
    .toLowerCase()
    .replace(/\.rhai$/, "")
    .replace(/[ _]+/g, "-");
  const name = `${stem}.rhai`;
  const objection = !/^[a-z][a-z0-9-]{0,63}$/.test(stem)
    ? "A name is letters, digits and hyphens, and starts with a letter."
    : bot.scripts?.[name] !== undefined && "It has a script of that name already.";
  const add = (event: Event) => {
    event.preventDefault();
    change((bot) => withScript(bot, catalogue, name, kind, scripting.templates[kind]?.replaceAll("NAME", stem) ?? ""));
    setTyped("");
    onAdd(name);
  };
  return (
    <form class="stack inset" onSubmit={add}>
      <div class="columns">
        <TextField label="Name of a new script" placeholder={`my-${kind}`} value={typed} onChange={setTyped} />
        <Select label="Its kind" options={Object.entries(KINDS)} value={kind} onChange={setKind} />
      </div>
      {objection && typed && <Alert>{objection}</Alert>}
      <button type="submit" disabled={Boolean(objection)}>
        Add the script
      </button>
    </form>
  );
}

interface Props {
  /** The script that is open, if the bot has any. */
  name?: string;
  trial?: ScriptTrial | null;
  onOpen: (name: string) => void;
}

export function Scripts({ name, trial, onOpen }: Props): JSX.Element {
  const { bot, change, set } = useDraft();
  const { value: scripting, failure } = useFetched("scripting", () => get<Scripting>("scripting"));
  const signals = useSignals().map(([signal]) => signal);
  const mistakes = mistakesIn(name ?? "", useContext(Problems), trial);
  if (!scripting) return failure ? <Trouble failure={failure} /> : <p class="hint">Starting the interpreter…</p>;
  const names: Options = Object.keys(bot.scripts ?? {}).map((script) => [script, script]);
  return (
    <>
      {name ? (
        <>
          <div class="row spread">
            <Choice label="Script" options={names} value={name} onChange={onOpen} />
            <button type="button" onClick={() => change((bot) => withoutScript(bot, name))}>
              Remove the script
            </button>
          </div>
          <Code
            key={name}
            label={`The script ${name}`}
            text={[bot.scripts?.[name] ?? ""].flat().join("\n")}
            onChange={(text) => set(["scripts", name], text.split("\n"))}
            {...{ scripting, signals, mistakes }}
          />
          {mistakes.map(({ line, message }) => (
            <Alert key={message}>
              Line {line}: {capital(message)}
            </Alert>
          ))}
          <p class="hint">Type a dot, or press Ctrl+Space, to see what a script can use.</p>
          {RACKS.map((rack) => (
            <Steps key={rack} rack={rack} only={({ use }) => use === name} areOpen />
          ))}
        </>
      ) : (
        <p class="hint">A script is a trait of your own in a few lines. It is kept in the bot's file.</p>
      )}
      <NewScript scripting={scripting} onAdd={onOpen} />
    </>
  );
}
