import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card } from "../answers";
import { useMe } from "../guests/me";
import { link, useEntryState } from "../hooks";
import { Share } from "../share/Share";
import { LinkButton } from "../share/Shared";
import { Choice, type Options, SearchBox } from "../ui/Fields";
import { Portrait } from "../ui/Portrait";
import { Notices, Trouble } from "../ui/Problems";
import { families, useBots } from "./bots";
import { Levels } from "./Levels";
import { Setup } from "./Setup";
import { Unfinished } from "./Unfinished";

const [FEATURED, ALL] = ["Featured", "All"];
/** From, and up to but not including. */
const STRENGTHS: Record<string, [number, number]> = {
  Any: [0, Infinity],
  "Under 1000": [0, 1000],
  "1000–1500": [1000, 1501],
  "1500–2000": [1500, 2001],
  "Over 2000": [2001, Infinity],
};

function BotCard({ bot, onPlay, onShare }: { bot: Card; onPlay: () => void; onShare: () => void }): JSX.Element {
  return (
    <li class="card bot">
      <Portrait bot={bot} />
      <div>
        <h4>
          <button type="button" onClick={onPlay}>
            {bot.name}
          </button>
        </h4>
        <p>{bot.description}</p>
        <div class="row spread">
          <span class="badge">{bot.rating}</span>
          {!useMe().is_guest && (
            <span class="row">
              <button type="button" class="plain" aria-label={`Share ${bot.name}`} onClick={onShare}>
                Share
              </button>
              <a href={link("build", bot.id)} aria-label={`Customise ${bot.name}`}>
                {bot.own ? "Edit" : "Customise"}
              </a>
            </span>
          )}
        </div>
      </div>
    </li>
  );
}

function isFeatured(bot: Card): boolean {
  return bot.own || bot.pack !== null || bot.family === "Personalities" || bot.family === "Basics";
}

export function Gallery(): JSX.Element {
  const { value, failure } = useBots();
  const [filter, setFilter] = useEntryState("filter", { words: "", family: FEATURED, strength: "Any" });
  const [chosen, setChosen] = useState<Card>();
  const [shared, setShared] = useState<Card>();
  const isGuest = useMe().is_guest;
  const bots = value?.bots ?? [];
  const [low, high] = STRENGTHS[filter.strength] ?? [0, Infinity];
  const words = filter.words.trim().toLowerCase();
  // A search looks among all bots, unless a family has been picked.
  const family = filter.family === FEATURED && (words || filter.strength !== "Any") ? ALL : filter.family;
  const matches = (bot: Card) =>
    `${bot.name} ${bot.description} ${bot.family} ${bot.pack ?? ""}`.toLowerCase().includes(words) &&
    bot.rating >= low &&
    bot.rating < high &&
    (family !== FEATURED || isFeatured(bot));
  const groups = families(bots.filter(matches)).filter(([name]) => [FEATURED, ALL, name].includes(family));
  const named = (names: string[]): Options => names.map((name) => [name, name]);
  const pick = (family: string) =>
    setFilter(family === FEATURED ? { words: "", family, strength: "Any" } : { ...filter, family });
  return (
    <div class="stack loose">
      <h1>Play at your level</h1>
      <Trouble failure={failure} />
      <Unfinished most={3} />
      <Levels bots={bots} />
      <div class="row spread">
        <h2>Or choose an opponent</h2>
        <div class="row">
          <SearchBox
            label="Search the bots"
            value={filter.words}
            onChange={(words) => setFilter({ ...filter, words })}
          />
          {!isGuest && <LinkButton />}
        </div>
      </div>
      <div class="row spread filters">
        <Choice
          label="Kind"
          options={named([FEATURED, ...families(bots).map(([name]) => name), ALL])}
          value={family}
          onChange={pick}
        />
        <Choice
          label="Rating"
          options={named(Object.keys(STRENGTHS))}
          value={filter.strength}
          onChange={(strength) => setFilter({ ...filter, strength })}
        />
      </div>
      <Notices notices={value?.notices} />
      {value && groups.length === 0 && <p class="hint">No bot matches that.</p>}
      {groups.map(([name, members]) => (
        <section key={name} class="stack">
          <h3>{name}</h3>
          <ul class="gallery">
            {members.map((bot) => (
              <BotCard key={bot.id} bot={bot} onPlay={() => setChosen(bot)} onShare={() => setShared(bot)} />
            ))}
          </ul>
        </section>
      ))}
      {shared && <Share bot={shared.id} name={shared.name} onClose={() => setShared(undefined)} />}
      {chosen && <Setup bot={chosen.id} card={chosen} onClose={() => setChosen(undefined)} />}
    </div>
  );
}
