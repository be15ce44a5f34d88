import type { Card } from "../answers";
import { get } from "../api";
import { type Fetched, useChanges, useFetched } from "../hooks";
import type { Options } from "../ui/Fields";

/** Those that a newcomer wants come first. Any other family follows them. */
const ORDER = ["Made here", "Personalities", "Basics", "Trainers", "Moods", "Recipes"];

export function useBots(): Fetched<{ bots: Card[]; notices: string[] }> {
  return useFetched(`bots ${useChanges()}`, () => get("bots"));
}

export function families(bots: Card[]): [string, Card[]][] {
  const groups = new Map<string, Card[]>();
  for (const bot of bots) {
    const family = bot.own ? "Made here" : bot.pack ? `The pack ${bot.pack}` : (bot.family ?? "Others");
    groups.set(family, [...(groups.get(family) ?? []), bot]);
  }
  const rank = ([family, [first]]: [string, Card[]]) => (first?.pack ? 0.5 : (ORDER.indexOf(family) + 100) % 100);
  return [...groups].sort((a, b) => rank(a) - rank(b));
}

/** For a list to choose from, in the order of their families. */
export function botOptions(bots: Card[]): Options {
  return families(bots).flatMap(([, members]) =>
    members.map((bot): [string, string] => [bot.id, `${bot.name} (${bot.rating})`]),
  );
}
