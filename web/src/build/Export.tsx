import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BotWithText, Card } from "../answers";
import { download, get, sendForFile } from "../api";
import { useAttempt, useFetched, useStored } from "../hooks";
import { Dialog } from "../ui/Dialog";
import { TextField, Toggle } from "../ui/Fields";
import { Problems, Trouble } from "../ui/Problems";
import { routeOf } from "./saving";
import type { Bot } from "./types";

interface Props {
  /** The bot on the bench, with its id if it has a file. */
  draft: Bot;
  savedAs?: string;
  isSaved: boolean;
  bots: Card[];
  onClose: () => void;
}

interface Part<T> {
  key: string;
  label: string;
  content: T;
}

function scriptsOf(bot: Bot, owner: string): Part<[string, string]>[] {
  return Object.entries(bot.scripts ?? {}).map(([name, lines]) => ({
    key: `${owner} ${name}`,
    label: `${name}, of ${bot.name}`,
    content: [name, [lines].flat().join("\n")],
  }));
}

/** Makes a pack of chosen bots and scripts. */
export function Export({ draft, savedAs, isSaved, bots, onClose }: Props): JSX.Element {
  const [about, setAbout] = useStored("pack", {
    name: "my-pack",
    version: "1.0.0",
    description: "",
    author: "",
    license: "CC0-1.0",
  });
  const [chosen, setChosen] = useState([""]);
  const { run, failure, isBusy } = useAttempt();
  const own = bots.filter((bot) => bot.own && bot.id !== savedAs);
  const stored = useFetched("scripts", () =>
    Promise.all(own.map(async ({ id }) => scriptsOf((await get<BotWithText>(routeOf(id))).bot as Bot, id))),
  );
  const botParts: Part<unknown>[] = [
    // Only a saved bot has its portrait.
    { key: "", label: draft.name, content: isSaved ? savedAs : draft },
    ...own.map(({ id, name }) => ({ key: id, label: name, content: id })),
  ];
  const scriptParts = [...scriptsOf(draft, ""), ...(stored.value?.flat() ?? [])];
  const picked = <T,>(parts: Part<T>[]) =>
    parts.filter(({ key }) => chosen.includes(key)).map(({ content }) => content);
  const submit = (event: Event) => {
    event.preventDefault();
    const name = about.name
      .trim()
      .toLowerCase()
      .replace(/[\s_]+/g, "-");
    const pack = {
      ...about,
      name,
      authors: [about.author].filter(Boolean),
      bots: picked(botParts),
      scripts: picked(scriptParts),
    };
    run(async () => {
      download(`${name}-${about.version.trim()}.foible`, await sendForFile("export", pack));
      onClose();
    });
  };
  const field = (key: keyof typeof about, label: string) => (
    <TextField label={label} path={key} value={about[key]} onChange={(text) => setAbout({ [key]: text })} />
  );
  const ticks = (legend: string, parts: Part<unknown>[]) =>
    parts.length > 0 && (
      <fieldset class="stack tight">
        <legend>{legend}</legend>
        {parts.map(({ key, label }) => (
          <Toggle
            key={key}
            label={label}
            value={chosen.includes(key)}
            onChange={(isOn) => setChosen(isOn ? [...chosen, key] : chosen.filter((it) => it !== key))}
          />
        ))}
      </fieldset>
    );
  return (
    <Dialog title="Export a pack" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {ticks("Bots, each with its own scripts", botParts)}
        {ticks("Scripts, as plugins for other bots", scriptParts)}
        <Problems.Provider value={failure?.problems ?? []}>
          {field("name", "The pack's name")}
          {field("version", "Version")}
          {field("description", "Description")}
          {field("author", "Author")}
          {field("license", "Licence")}
        </Problems.Provider>
        <Trouble failure={failure} except={["version"]} />
        <div class="row end">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary" disabled={isBusy || chosen.length === 0}>
            Download the pack
          </button>
        </div>
      </form>
    </Dialog>
  );
}
