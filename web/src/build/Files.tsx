import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { BotWithText, Card } from "../answers";
import { download, Failure, get, upload } from "../api";
import { useDropped } from "../drops";
import { link, useAttempt } from "../hooks";
import { Setup } from "../play/Setup";
import { Share } from "../share/Share";
import { openLink } from "../share/Shared";
import { useQuestion } from "../ui/Dialog";
import { FileButton } from "../ui/Fields";
import { Trouble } from "../ui/Problems";
import { slug } from "../words";
import { labelOf } from "./draft";
import { Export } from "./Export";
import { FromGames } from "./FromGames";
import { ownWork, routeOf, textOf, useSaving } from "./saving";
import type { Bot } from "./types";
import { type Bench, type Kept, otherDrafts } from "./work";

const TEMPLATE = "standard";

interface Props {
  bench: Bench;
  bots: Card[];
  /** The bot that the address asks for: by its id, or else in a link's code. */
  open: { id: string; code: string };
  onUndo?: () => void;
}

async function copyOf(id: string): Promise<Partial<Kept>> {
  const file = (await get<BotWithText>(routeOf(id))).bot as Bot;
  const fresh = id === TEMPLATE ? { name: "My Bot", description: undefined } : { name: `My ${file.name}` };
  return { bot: { ...file, ...fresh, family: undefined } };
}

/** False while a box holds something that is no number, which the browser then points at. */
function isAllTyped(): boolean {
  return document.querySelector<HTMLInputElement>(".builder input:invalid")?.reportValidity() ?? true;
}

export function Files({ bench, bots, open: { id: wanted, code }, onUndo }: Props): JSX.Element {
  const { bot, saved, isChanged } = bench.work;
  const { run, failure, isBusy, forget } = useAttempt();
  const [ask, question] = useQuestion(run);
  const { save, saveCopy, remove, isStale } = useSaving(bench, bots, ask);
  const [dialog, setDialog] = useState<"play" | "fit" | "share" | "export">();
  const close = () => setDialog(undefined);
  // It was about the bot as it was.
  useEffect(forget, [bot]);

  const replace = (next: () => Promise<Partial<Kept>>) => {
    const act = async () => bench.replace(await next());
    const body = `${bot?.name} has changes that are not saved.`;
    if (isChanged) ask({ title: "Discard your changes?", action: "Discard", body, act });
    else run(act);
  };
  const load = (file: File) =>
    replace(async () => ({ ...(await upload<Partial<Kept>>("read", file)), isChanged: true }));
  useDropped("build", ([file, ...more]) => {
    if (more.length > 0)
      run(() => Promise.reject(new Failure("The builder holds one bot, so drop one file at a time.", 400)));
    else if (file) load(file);
  });
  useEffect(() => {
    // A dropped file may get there first.
    if (!wanted && !bot) run(() => copyOf(TEMPLATE).then((work) => bench.latest().bot || bench.replace(work)));
  }, []);
  useEffect(() => {
    if (!wanted) return;
    if (code) replace(async () => ({ bot: (await openLink(code)).bot as Bot, isChanged: true }));
    else replace(() => (bots.some(({ id, own }) => own && id === wanted) ? ownWork(wanted) : copyOf(wanted)));
    // A reload should keep the edits, not open the bot again.
    location.replace(link("build"));
  }, [wanted]);

  const button = (words: string, act: () => unknown, kind = "") => (
    <button type="button" class={kind} disabled={!bot || isBusy} onClick={() => isAllTyped() && act()}>
      {words}
    </button>
  );
  const isSaved = saved && !isChanged && !isStale;
  const drafts = otherDrafts();
  return (
    <>
      <div class="row spread">
        <div class="row">
          <h1>{bot?.name || "A new bot"}</h1>
          <span class="badge" role="status">
            {isSaved ? "Saved" : "Not saved"}
          </span>
        </div>
        <div class="row toolbar">
          <button type="button" aria-disabled={!onUndo} onClick={onUndo}>
            Undo
          </button>
          <button type="button" onClick={() => replace(() => copyOf(TEMPLATE))}>
            New
          </button>
          <FileButton label="Load a file" onFile={load} />
          <button type="button" onClick={() => setDialog("fit")}>
            A bot of you
          </button>
          {button("Download", () =>
            run(async () => download(`${slug(bot?.name ?? "")}.json`, await textOf(bench.work))),
          )}
          {button("Share", () => setDialog("share"))}
          {button("Export a pack", () => setDialog("export"))}
          {saved && button("Delete", () => run(remove))}
          {saved && button("Save a copy", () => run(saveCopy))}
          {button("Save", () => run(save))}
          {button("Play it", () => setDialog("play"), "primary")}
        </div>
      </div>
      <Trouble failure={failure} />
      {isStale && saved && (
        <p class="notice row spread">
          Its file has changed or gone since you opened it.
          <button type="button" class="small" onClick={() => replace(() => ownWork(saved.id))}>
            Open the file as it is now
          </button>
        </p>
      )}
      {drafts.length > 0 && (
        <p class="row hint">
          Not saved in other tabs:
          {drafts.map((draft) => (
            <button key={draft.key} type="button" class="small" onClick={() => replace(async () => draft)}>
              {draft.bot?.name}
            </button>
          ))}
        </p>
      )}
      {question}
      {dialog === "share" && bot && <Share bot={bot} name={bot.name} onClose={close} />}
      {dialog === "export" && bot && (
        <Export draft={bot} savedAs={saved?.id} isSaved={Boolean(isSaved)} bots={bots} onClose={close} />
      )}
      {dialog === "fit" && (
        <FromGames
          onClose={close}
          onBot={(bot) => {
            close();
            replace(async () => ({ bot, isChanged: true }));
          }}
        />
      )}
      {dialog === "play" && bot && (
        <Setup
          bot={isSaved ? saved.id : bot}
          card={{ name: bot.name, description: bot.description ?? "", rating: labelOf(bot), game: bot.game ?? null }}
          onClose={close}
        />
      )}
    </>
  );
}
