// A bot's rating is in several places, which move together.

import { clamp } from "../words";
import { isCurve, read, resting, written } from "./draft";
import type { Bot, Setting } from "./types";

export const RATINGS = { min: 200, max: 3600 };

/** The measured label and the ratings of a mix keep their distance from it, as far as they can. */
export function withRating(bot: Bot, rating: Setting): Bot {
  const shift = Math.round(resting(rating, 1500) - resting(bot.rating, 1500));
  const moved = (old: number) => clamp(old + shift, RATINGS.min, RATINGS.max);
  let next: Bot = { ...bot, rating, measured: bot.measured && moved(bot.measured) };
  for (const [place, { rating: own }] of read<{ rating?: Setting }[]>(bot, ["source", "slots"])?.entries() ?? []) {
    const path = ["source", "slots", place, "rating"];
    if (typeof own === "number") next = written(next, path, moved(own));
    if (isCurve(own)) next = written(next, path, { ...own, points: own.points.map(([x, y]) => [x, moved(y)]) });
  }
  return next;
}
