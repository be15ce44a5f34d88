// Finding and adding a bot's steps.

import { clamp } from "../words";
import { isCurve, type Path, read, resting, written } from "./draft";
import type { Bot, Catalogue, Curve, Plugin, Rack, Setting, Step } from "./types";

export const DEFAULT_STRENGTH = 3;

export const RACKS: Rack[] = ["signals", "pipeline", "overrides"];

/** All that it takes to place a step. */
type Placed = Pick<Plugin, "name" | "kind">;

export function isStyle(plugin: Placed | undefined): boolean {
  return plugin?.kind === "attractor" || plugin?.kind === "metric";
}

export function rackOf({ kind }: Placed): Rack {
  return kind === "signal" ? "signals" : kind === "source" ? "overrides" : "pipeline";
}

/** The first use of a plugin that was given no id of its own. */
export function stepPath(bot: Bot, plugin: Plugin): Path | undefined {
  const index =
    bot[rackOf(plugin)]?.findIndex((step) => step.use === plugin.name && (step.id ?? step.use) === step.use) ?? -1;
  return index < 0 ? undefined : [rackOf(plugin), index];
}

/** Requires the pack that a plugin or book is from, at the version that the bot has already or else the newest. */
export function withPackOf(reference: string, bot: Bot, catalogue: Catalogue): Bot {
  const [pack = "", name] = reference.split("/");
  const version = name && (bot.requires?.[pack] ?? catalogue.packs[pack]);
  return version ? written(bot, ["requires", pack], version) : bot;
}

/** Style goes before the first stage, a stage before the one that finishes games, and a signal at the end. */
export function withStep(bot: Bot, catalogue: Catalogue, plugin: Placed, step: Step): Bot {
  const steps = bot[rackOf(plugin)] ?? [];
  const isStage = ({ use }: Step) => catalogue.plugins.find(({ name }) => name === use)?.kind === "stage";
  const place = steps.findIndex(isStyle(plugin) ? isStage : ({ use }) => use === "finishing");
  const added = { ...bot, [rackOf(plugin)]: steps.toSpliced(place < 0 ? steps.length : place, 0, step) };
  return withPackOf(plugin.name, added, catalogue);
}

/** Sets one of a step's keys, and adds the step first if the bot lacks it. */
export function withSetting(bot: Bot, catalogue: Catalogue, plugin: Plugin, key: Path, value: unknown): Bot {
  const path = stepPath(bot, plugin);
  return path
    ? written(bot, [...path, ...key], value)
    : withStep(bot, catalogue, plugin, written({ use: plugin.name }, key, value));
}

export function strengthOf(bot: Bot, plugin: Plugin): number {
  const path = stepPath(bot, plugin);
  const step = path && read<Step>(bot, path);
  return step && !step.bypass ? Number(resting(step.strength, DEFAULT_STRENGTH).toFixed(2)) : 0;
}

/** As far as it can go and keep its shape. */
function lifted(curve: Curve, wanted: number): Curve {
  const heights = [...curve.points.map(([, y]) => y), resting(curve, 0)];
  const lift = clamp(wanted - resting(curve, 0), -5 - Math.min(...heights), 5 - Math.max(...heights));
  const otherwise = curve.otherwise === undefined ? undefined : clamp(curve.otherwise + lift, -5, 5);
  return { ...curve, otherwise, points: curve.points.map(([x, y]) => [x, y + lift]) };
}

/** A step that is given a strength is no longer bypassed. */
export function withOwnStrength(bot: Bot, catalogue: Catalogue, plugin: Plugin, strength: Setting): Bot {
  const path = stepPath(bot, plugin);
  return withSetting(
    path ? written(bot, [...path, "bypass"], undefined) : bot,
    catalogue,
    plugin,
    ["strength"],
    strength,
  );
}

/** A curve moves up or down. */
export function withStrength(bot: Bot, catalogue: Catalogue, plugin: Plugin, strength: number): Bot {
  if (strength === strengthOf(bot, plugin)) return bot;
  const path = stepPath(bot, plugin);
  const old = path && read<Step>(bot, path)?.strength;
  return withOwnStrength(bot, catalogue, plugin, isCurve(old) ? lifted(old, strength) : strength);
}
