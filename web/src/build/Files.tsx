import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { download, Failure, get, send, upload } from "../api";
import { link, useAttempt, useDrop } from "../hooks";
import { Setup } from "../play/Setup";
import { Share } from "../share/Share";
import { openLink } from "../share/Shared";
import { Confirm } from "../ui/Dialog";
import { FileButton } from "../ui/Fields";
import { Trouble } from "../ui/Problems";
import { slug } from "../words";
import { labelOf } from "./draft";
import { FromGames } from "./FromGames";
import type { Bot } from "./types";

const TEMPLATE = "standard";

/** The bot on the bench, which this browser keeps across reloads. */
export interface Work {
  bot: Bot | null;
  /** The file as it was loaded or last saved. Edits are written into it, so its comments stay. */
  text: string | null;
  /** The id and name that it has on disk, if it is the user's own. */
  saved: { id: string; name: string } | null;
  isChanged: boolean;
  /** What differs from Blundermind, after an import. */
  notes: string[];
}

export const NO_WORK: Work = { bot: null, text: null, saved: null, isChanged: false, notes: [] };

interface Props {
  work: Work;
  onChange: (change: Partial<Work>) => void;
  /** The bot that the address asks for: by its id, or else in a link's code. */
  open: { id: string; isOwn: boolean; code: string };
  onUndo?: () => void;
}

type Question = { title: string; action: string; body: string; act: () => Promise<unknown> };

export function Files({ work, onChange, open: { id: wanted, isOwn, code }, onUndo }: Props): JSX.Element {
  const { bot, saved, isChanged } = work;
  const { run, failure, isBusy } = useAttempt();
  const [question, setQuestion] = useState<Question>();
  const [isPlaying, setPlaying] = useState(false);
  const [isFitting, setFitting] = useState(false);
  const [isSharing, setSharing] = useState(false);
  const written = async () => (await send<{ text: string }>("write", { bot, text: work.text, id: saved?.id })).text;

  const replace = (next: () => Promise<Partial<Work>>) => {
    const act = async () => onChange({ ...NO_WORK, ...(await next()) });
    if (isChanged)
      setQuestion({
        title: "Discard your changes?",
        action: "Discard",
        body: `${bot?.name} has changes that are not saved.`,
        act,
      });
    else run(act);
  };
  const openNamed = (id: string, own: boolean) =>
    replace(async () => {
      const { bot: file, text } = await get<{ bot: Bot; text: string | null }>(`bots/${encodeURIComponent(id)}`);
      if (own) return { bot: file, text, saved: { id, name: file.name } };
      const fresh = id === TEMPLATE ? { name: "My Bot", description: undefined } : { name: `My ${file.name}` };
      return { bot: { ...file, ...fresh, family: undefined } };
    });
  const load = (file: File) =>
    replace(async () => ({ ...(await upload<Partial<Work>>("read", file)), isChanged: true }));
  useDrop((file) => {
    const isBot = !file.name.endsWith(".foible");
    if (isBot) load(file);
    return isBot;
  }, true);
  useEffect(() => {
    if (!wanted && !bot) openNamed(TEMPLATE, false);
  }, []);
  useEffect(() => {
    if (!wanted) return;
    if (code) replace(async () => ({ bot: (await openLink(code)).bot as Bot, isChanged: true }));
    else openNamed(wanted, isOwn);
    // A reload should keep the edits, not open the bot again.
    location.replace(link("build"));
  }, [wanted]);

  const save = async (mayReplace: boolean) => {
    const name = bot?.name ?? "";
    const id = saved?.name === name ? saved.id : slug(name);
    const text = await written();
    try {
      await send(`bots/${encodeURIComponent(id)}`, { text, replace: mayReplace || saved?.id === id }, "PUT");
      onChange({ text, saved: { id, name }, isChanged: false });
    } catch (error) {
      if (Failure.of(error).status !== 409) throw error;
      setQuestion({
        title: `Replace ${name}?`,
        action: "Replace",
        body: "You have a bot of that name already.",
        act: () => save(true),
      });
    }
  };
  const remove = async () => {
    await send(`bots/${encodeURIComponent(saved?.id ?? "")}`, {}, "DELETE");
    onChange({ saved: null, isChanged: true });
  };

  return (
    <>
      <div class="row spread">
        <div class="row">
          <h1>{bot?.name || "A new bot"}</h1>
          <span class="badge" role="status">
            {saved && !isChanged ? "Saved" : "Not saved"}
          </span>
        </div>
        <div class="row toolbar">
          <button type="button" aria-disabled={!onUndo} onClick={onUndo}>
            Undo
          </button>
          <button type="button" onClick={() => openNamed(TEMPLATE, false)}>
            New
          </button>
          <FileButton label="Load a file" onFile={load} />
          <button type="button" onClick={() => setFitting(true)}>
            A bot of you
          </button>
          <button
            type="button"
            disabled={!bot}
            onClick={() => run(async () => download(`${slug(bot?.name ?? "")}.json`, await written()))}
          >
            Download
          </button>
          <button type="button" disabled={!bot} onClick={() => setSharing(true)}>
            Share
          </button>
          {saved && (
            <button
              type="button"
              onClick={() =>
                setQuestion({
                  title: `Delete ${saved.name}?`,
                  action: "Delete",
                  body: "A copy stays in your folder of bots.",
                  act: remove,
                })
              }
            >
              Delete
            </button>
          )}
          <button type="button" disabled={!bot || isBusy} onClick={() => run(() => save(false))}>
            Save
          </button>
          <button type="button" class="primary" disabled={!bot} onClick={() => setPlaying(true)}>
            Play it
          </button>
        </div>
      </div>
      <Trouble failure={failure} />
      {question && (
        <Confirm
          title={question.title}
          action={question.action}
          onClose={() => setQuestion(undefined)}
          onConfirm={() => run(question.act)}
        >
          {question.body}
        </Confirm>
      )}
      {isSharing && bot && <Share bot={bot} name={bot.name} onClose={() => setSharing(false)} />}
      {isFitting && (
        <FromGames
          onClose={() => setFitting(false)}
          onBot={(bot) => {
            setFitting(false);
            replace(async () => ({ bot, isChanged: true }));
          }}
        />
      )}
      {isPlaying && bot && (
        <Setup
          bot={saved && !isChanged ? saved.id : bot}
          card={{
            name: bot.name,
            description: bot.description ?? "",
            rating: labelOf(bot),
            game: bot.game ?? null,
          }}
          onClose={() => setPlaying(false)}
        />
      )}
    </>
  );
}
