import type { Card } from "../answers";
import { get } from "../api";
import { type Fetched, useFetched } from "../hooks";

/** Those that a newcomer wants come first. Any other family follows them. */
const ORDER = ["Yours", "Basics", "Personalities", "Trainers", "Moods", "Recipes"];

export function useBots(version = 0): Fetched<{ bots: Card[]; notices: string[] }> {
  return useFetched(`bots ${version}`, () => get("bots"));
}

export function families(bots: Card[]): [string, Card[]][] {
  const groups = new Map<string, Card[]>();
  for (const bot of bots) {
    const family = bot.own ? "Yours" : bot.pack ? `The pack ${bot.pack}` : (bot.family ?? "Others");
    groups.set(family, [...(groups.get(family) ?? []), bot]);
  }
  const rank = ([family, [first]]: [string, Card[]]) => (first?.pack ? 0.5 : (ORDER.indexOf(family) + 100) % 100);
  return [...groups].sort((a, b) => rank(a) - rank(b));
}
