import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card } from "../answers";
import { link } from "../hooks";
import { Share } from "../share/Share";
import { LinkButton } from "../share/Shared";
import { PackButton } from "../ui/Packs";
import { Face } from "../ui/Portrait";
import { Notices, Trouble } from "../ui/Problems";
import { families, useBots } from "./bots";
import { Unfinished } from "./PastGames";
import { Setup } from "./Setup";

function BotCard({ bot, onPlay, onShare }: { bot: Card; onPlay: () => void; onShare: () => void }): JSX.Element {
  return (
    <li class="card bot">
      <Face bot={bot} />
      <div>
        <h3>
          <button type="button" onClick={onPlay}>
            {bot.name}
          </button>
        </h3>
        <p>{bot.description}</p>
        <div class="row spread">
          <span class="badge">{bot.rating}</span>
          <span class="row">
            <button type="button" class="plain" aria-label={`Share ${bot.name}`} onClick={onShare}>
              Share
            </button>
            <a href={link("build", bot.id)} aria-label={`Customise ${bot.name}`}>
              {bot.own ? "Edit" : "Customise"}
            </a>
          </span>
        </div>
      </div>
    </li>
  );
}

export function Gallery({ packs }: { packs: number }): JSX.Element {
  const { value, failure } = useBots(packs);
  const [words, setWords] = useState("");
  const [chosen, setChosen] = useState<Card>();
  const [shared, setShared] = useState<Card>();
  const matches = (bot: Card) =>
    `${bot.name} ${bot.description} ${bot.family} ${bot.pack ?? ""}`.toLowerCase().includes(words.trim().toLowerCase());
  const groups = families(value?.bots.filter(matches) ?? []);
  return (
    <div class="stack loose">
      <div class="row spread">
        <h1>Choose an opponent</h1>
        <div class="row">
          <input
            type="search"
            aria-label="Search the bots"
            placeholder="Search"
            value={words}
            onInput={(event) => setWords(event.currentTarget.value)}
          />
          <LinkButton />
          <PackButton />
        </div>
      </div>
      <Trouble failure={failure} />
      <Notices notices={value?.notices} />
      <Unfinished most={3} />
      {value && groups.length === 0 && <p class="hint">No bot matches that.</p>}
      {groups.map(([family, bots]) => (
        <section key={family} class="stack">
          <h2>{family}</h2>
          <ul class="gallery">
            {bots.map((bot) => (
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
