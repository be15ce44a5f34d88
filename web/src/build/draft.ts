// The bot being edited. Every change touches one path, so whatever has no control stays as it was.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Options } from "../ui/Fields";
import { titled } from "../words";
import type { Bot, Catalogue, Curve, Plugin, Setting } from "./types";

export type Path = (string | number)[];
type Branch = Record<string | number, unknown>;

/** Objects that mean nothing when they are empty. Others, such as "premoves", are switched on by being there. */
const VANISH = ["with", "when", "search", "game", "draws", "white", "black", "scripts"];

/** The keys that change no move. */
const CAPTIONS = ["name", "description", "biography", "author", "family", "voice", "measured"];

/** As the server writes it in a problem. */
export function spelt(path: Path): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : index > 0 ? `.${key}` : key)).join("");
}

export function read<T>(root: unknown, path: Path): T | undefined {
  return path.reduce((node, key) => (node as Branch | undefined)?.[key], root) as T | undefined;
}

/** A copy with that value, or without it for undefined. */
export function written<T>(root: T, [key, ...rest]: Path, value: unknown): T {
  if (key === undefined) return value as T;
  const child = written((root as Branch | undefined)?.[key], rest, value);
  if (typeof key === "number") {
    const items = (root ?? []) as unknown[];
    return (child === undefined ? items.toSpliced(key, 1) : items.toSpliced(key, 1, child)) as T;
  }
  const copy: Branch = { ...(root as Branch), [key]: child };
  if (child === undefined || (rest.length > 0 && VANISH.includes(key) && Object.keys(child as Branch).length === 0))
    delete copy[key];
  return copy as T;
}

export interface Draft {
  bot: Bot;
  catalogue: Catalogue;
  change: (how: (bot: Bot) => Bot) => void;
  /** The settings of the options that were left, by path and option. */
  shelf: Map<string, unknown>;
}

export const DraftContext = createContext<Draft | null>(null);

export interface Editor extends Draft {
  get: <T>(path: Path) => T | undefined;
  set: (path: Path, value: unknown) => void;
  /** Leaves what is at `path` on the shelf as the option `from`. Gives what `to` last was, or else `fresh`. */
  swap: <T>(path: Path, from: string, to: string, fresh: T) => T;
  /** Switches a part of the bot off, or on as it last was. */
  toggle: (path: Path, isOn: boolean, fresh: unknown) => void;
  plugin: (name: string) => Plugin | undefined;
}

export function useDraft(): Editor {
  const draft = useContext(DraftContext);
  if (!draft) throw new Error("a control is outside the builder");
  const set = (path: Path, value: unknown) => draft.change((bot) => written(bot, path, value));
  const swap = <T>(path: Path, from: string, to: string, fresh: T) => {
    draft.shelf.set(`${spelt(path)} ${from}`, read(draft.bot, path));
    return (draft.shelf.get(`${spelt(path)} ${to}`) as T | undefined) ?? fresh;
  };
  return {
    ...draft,
    get: (path) => read(draft.bot, path),
    set,
    swap,
    toggle: (path, isOn, fresh) => set(path, swap(path, String(!isOn), String(isOn), isOn ? fresh : undefined)),
    plugin: (name) => draft.catalogue.plugins.find((plugin) => plugin.name === name),
  };
}

export function isCurve(setting: Setting | undefined): setting is Curve {
  return typeof setting === "object";
}

/** A number, or a curve's height where its signal is 0. It is for showing only: the server works out the real one. */
export function resting(setting: Setting | undefined, otherwise: number): number {
  if (!isCurve(setting)) return typeof setting === "number" ? setting : otherwise;
  const [before, after] = [setting.points.findLast(([x]) => x <= 0), setting.points.find(([x]) => x > 0)];
  if (!before || !after) return setting.otherwise ?? (before ?? after)?.[1] ?? otherwise;
  return before[1] - (before[0] * (after[1] - before[1])) / (after[0] - before[0]);
}

export function labelOf(bot: Bot): number {
  return bot.measured ?? Math.round(resting(bot.rating, 1500));
}

/** The same for two bots that choose their moves alike. */
export function playOf(bot: Bot): string {
  return JSON.stringify(Object.entries(bot).filter(([key]) => !CAPTIONS.includes(key)));
}

/** The host's signals, and those that this bot's own steps write. */
export function useSignals(): Options {
  const { bot, catalogue, plugin } = useDraft();
  const declared = [...(bot.signals ?? []), ...(bot.pipeline ?? [])].flatMap(({ use }) => plugin(use)?.writes ?? []);
  return [...new Set([...declared, ...catalogue.signals].map(({ name }) => name))]
    .sort()
    .map((name) => [name, titled(name)]);
}
