// A set of games to review: those that were given, or somebody's saved ones.

import type { Collection, Color, GameSummary, Reviewed } from "../answers";
import { get, upload, withQuery } from "../api";
import { useStored } from "../hooks";

export interface Shelved {
  /** The last part of its review's address. */
  key: string;
  title: string;
  /** White and Black. */
  players: string[];
  began?: string | null;
}

export interface Shelf {
  name: string;
  /** What follows "#/review/" in the address of its list. */
  route: string[];
  games: Shelved[];
  /** Why each of the others cannot be read. */
  errors: string[];
  isCut: boolean;
  /** Whose games they are, if that is plain. */
  player?: string;
  pgnRoute: (key: string) => string;
}

/** Everybody who played more than once, the busiest first. */
export function regulars(games: Shelved[]): string[] {
  const counts = new Map<string, number>();
  for (const name of games.flatMap(({ players }) => [...new Set(players)]))
    counts.set(name, (counts.get(name) ?? 0) + 1);
  const ranked = [...counts].filter(([name, count]) => count > 1 && name !== "?").sort((a, b) => b[1] - a[1]);
  return ranked.map(([name]) => name);
}

/** Both, for no player in particular. */
export function sidesOf(game: Shelved, player?: string): Color[] {
  return (["white", "black"] as const).filter((_, side) => !player || game.players[side] === player);
}

async function given(id: string): Promise<Shelf> {
  const route = `collections/${encodeURIComponent(id)}`;
  const { name, player: user, games: listed, is_cut } = await get<Collection>(route);
  const games = listed.flatMap(({ number, title, players, began }) =>
    title && players ? [{ key: String(number), title: `${number}. ${title}`, players, began }] : [],
  );
  return {
    name,
    route: ["given", id],
    games,
    errors: listed.flatMap(({ error }) => error ?? []),
    isCut: is_cut,
    player:
      games.flatMap(({ players }) => players).find((it) => it.toLowerCase() === user?.toLowerCase()) ??
      regulars(games)[0],
    pgnRoute: (key) => `${route}/${encodeURIComponent(key)}`,
  };
}

async function saved(guest?: string): Promise<Shelf> {
  const summaries = await get<GameSummary[]>(withQuery("archive", { guest }));
  const [latest] = summaries;
  const player = (guest && (latest?.is_white ? latest.white : latest?.black)) || "You";
  const games = summaries.map(({ id, white, black, is_white, result, began }) => ({
    key: id,
    title: `${white} - ${black}, ${result}`,
    players: is_white ? [player, `${black} (bot)`] : [`${white} (bot)`, player],
    began,
  }));
  return {
    name: guest ? `${player}'s games` : "Your games",
    route: guest ? ["guest", guest] : ["archive"],
    games,
    errors: [],
    isCut: false,
    player,
    pgnRoute: (key) => withQuery(`archive/${encodeURIComponent(key)}`, { guest }),
  };
}

async function live(id: string): Promise<Shelf> {
  const game = { key: id, title: "", players: [] };
  const pgnRoute = () => `games/${encodeURIComponent(id)}`;
  return { name: "", route: ["game"], games: [game], errors: [], isCut: false, pgnRoute };
}

/** The shelf that an address leads to, and the key of the game on it, if it names one. */
export function locate([kind, first = "", second]: string[]): { open: () => Promise<Shelf>; key?: string } {
  if (kind === "given") return { open: () => given(first), key: second };
  if (kind === "guest") return { open: () => saved(first), key: second };
  return { open: () => (kind === "game" ? live(first) : saved()), key: first };
}

export type Method = { policy: string; tier: string };

export function useMethod(): ReturnType<typeof useStored<Method>> {
  return useStored("grading", { policy: "v2", tier: "" });
}

export async function review(shelf: Shelf, key: string, method: Method, signal?: AbortSignal): Promise<Reviewed> {
  const { pgn } = await get<{ pgn: string }>(shelf.pgnRoute(key), signal);
  return upload(withQuery("review", method), pgn, signal);
}
