import type { JSX } from "preact";
import type { BotWithText, Card } from "../answers";
import { get } from "../api";
import { useAttempt, useFetched } from "../hooks";
import { Select } from "../ui/Fields";
import { Trouble } from "../ui/Problems";
import { playOf, useDraft } from "./draft";
import { routeOf } from "./saving";
import type { Bot } from "./types";

async function fileOf({ id }: Card): Promise<Bot> {
  return (await get<BotWithText>(routeOf(id))).bot as Bot;
}

/** Starts again from one of the personalities. It is named for as long as the bot plays as it does. */
export function Preset({ presets }: { presets: Card[] }): JSX.Element {
  const { bot, change } = useDraft();
  const { run, failure } = useAttempt();
  const files = useFetched("presets", () => Promise.all(presets.map(fileOf))).value;
  const current = presets[files?.findIndex((file) => playOf(file) === playOf(bot)) ?? -1];
  const choose = async (preset: Card) => {
    const file = await fileOf(preset);
    // What the author wrote about it stays, unless another preset wrote it.
    const words = (key: "description" | "biography") =>
      bot[key] && !presets.some((it) => it[key] === bot[key]) ? bot[key] : file[key];
    change(({ name, author, family }) => ({
      ...file,
      name,
      author,
      family,
      description: words("description"),
      biography: words("biography"),
    }));
  };
  return (
    <>
      <Select
        label="Preset"
        hint="It brings the whole bot: its rating, habits, openings and voice too. Undo takes it back."
        options={[["", "Your own"], ...presets.map(({ id, name }): [string, string] => [id, name])]}
        value={current?.id ?? ""}
        onChange={(id) => run(() => Promise.all(presets.filter((it) => it.id === id).map(choose)))}
      />
      <Trouble failure={failure} />
    </>
  );
}
