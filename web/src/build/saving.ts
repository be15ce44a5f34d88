// Writes the bot on the bench to the user's folder, and notices when its file changes there.

import { useEffect, useRef, useState } from "preact/hooks";
import type { BotWithText, Card } from "../answers";
import { Failure, get, send } from "../api";
import { announceChange, useChanges } from "../hooks";
import type { Question } from "../ui/Dialog";
import { slug } from "../words";
import type { Bot } from "./types";
import type { Bench, Work } from "./work";

const [EXISTS, CHANGED, REFUSED] = [409, 412, 422];

export function routeOf(id: string): string {
  return `bots/${encodeURIComponent(id)}`;
}

export async function textOf({ bot, text, saved }: Work): Promise<string> {
  return (await send<{ text: string }>("write", { bot, text, id: saved?.id })).text;
}

export async function ownWork(id: string): Promise<Partial<Work>> {
  const { bot, text } = await get<BotWithText>(routeOf(id));
  return { bot: bot as Bot, text, saved: { id, name: bot.name } };
}

/** Gives the id, which has a number at its end if the plain one is taken. */
async function saveAsNew(name: string, text: string, bots: Card[]): Promise<string> {
  for (let number = 1; ; number++) {
    const id = number === 1 ? slug(name) : `${slug(name)}-${number}`;
    try {
      if (!bots.some((bot) => bot.id === id)) return (await send<{ id: string }>(routeOf(id), { text }, "PUT")).id;
    } catch (error) {
      if (Failure.of(error).status !== EXISTS) throw error;
    }
  }
}

interface Saving {
  save: () => Promise<void>;
  saveCopy: () => Promise<void>;
  remove: () => Promise<void>;
  /** Whether its file is no longer the one that it was opened from. */
  isStale: boolean;
}

export function useSaving(bench: Bench, bots: Card[], ask: (question: Question) => void): Saving {
  const [isStale, setStale] = useState(false);
  const turn = useRef(bench.turn);
  turn.current = bench.turn;

  useEffect(() => {
    const { saved, text } = bench.latest();
    const isSame = () => bench.latest().text === text && bench.latest().saved?.id === saved?.id;
    const compare = (stored: Partial<Work>) => {
      if (!isSame() || stored.text === text) setStale(false);
      else if (bench.latest().isChanged || stored.text === null) setStale(true);
      else bench.replace(stored);
    };
    if (saved) ownWork(saved.id).then(compare, (error) => isSame() && setStale(Failure.of(error).status === REFUSED));
    else setStale(false);
  }, [useChanges(), bench.turn, bench.work.saved?.id]);

  /** `put` stores the text, and gives the id. */
  const write = async (put: (text: string, work: Work) => Promise<string>) => {
    const [work, began] = [bench.latest(), turn.current];
    const text = await textOf(work);
    const saved = { id: await put(text, work), name: work.bot?.name ?? "" };
    // What was edited meanwhile is not in the file yet.
    if (turn.current === began) bench.update({ text, saved, isChanged: bench.latest().bot !== work.bot });
    setStale(false);
    announceChange();
  };
  const over = (id: string, guard: (work: Work) => object) =>
    write((text, work) => send(routeOf(id), { text, ...guard(work) }, "PUT").then(() => id));
  const askToReplace = (id: string, title: string, body: string) =>
    ask({
      title,
      body: `${body} The old file is kept as a .bak.`,
      action: "Replace",
      act: () => over(id, () => ({ replace: true })),
    });
  const saveCopy = () => {
    const { bot, saved } = bench.latest();
    if (bot && bot.name === saved?.name) bench.update({ bot: { ...bot, name: `${bot.name} (copy)` }, isChanged: true });
    return write((text, { bot }) => saveAsNew(bot?.name ?? "", text, bots));
  };

  const save = async () => {
    const { bot, saved } = bench.latest();
    if (!saved) {
      const namesake = bots.find(({ own, name }) => own && name === bot?.name);
      return namesake
        ? askToReplace(namesake.id, `Replace ${namesake.name}?`, "You have a bot of that name already.")
        : saveCopy();
    }
    await over(saved.id, ({ text }) => ({ was: text })).catch((error) => {
      if (Failure.of(error).status !== CHANGED) throw error;
      setStale(true);
      askToReplace(
        saved.id,
        "Replace the newer file?",
        "Its file has changed since you opened it. “Save a copy” keeps both.",
      );
    });
  };

  const remove = async () => {
    const { id = "", name } = bench.latest().saved ?? {};
    const { heirs } = await get<BotWithText>(routeOf(id));
    const names = heirs.map((heir) => bots.find((bot) => bot.id === heir)?.name ?? heir).join(", ");
    const act = async () => {
      await send(routeOf(id), {}, "DELETE");
      bench.update({ saved: null, isChanged: true });
      announceChange();
    };
    const warning = names && `These bots extend it, and will stop working: ${names}. `;
    ask({ title: `Delete ${name}?`, action: "Delete", body: `${warning}A copy stays in your folder of bots.`, act });
  };
  return { save, saveCopy, remove, isStale };
}
