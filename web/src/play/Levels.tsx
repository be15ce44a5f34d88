import type { JSX } from "preact";
import type { Card } from "../answers";
import { useAttempt } from "../hooks";
import { Portrait } from "../ui/Portrait";
import { Trouble } from "../ui/Problems";
import { start, useVoiceHabit } from "./Setup";

const LEVELS: [words: string, bot: string, rating: number][] = [
  ["New to chess", "the-blunderer", 500],
  ["Beginner", "pawn-chain-gang", 900],
  ["Casual", "captain-entropy", 1200],
  ["Club player", "attacky-mctackerson", 1500],
  ["Strong", "norm", 1800],
  ["Expert", "overthinker", 2200],
];

/** One click starts an untimed game with White. */
export function Levels({ bots }: { bots: Card[] }): JSX.Element {
  const { run, failure, isBusy } = useAttempt();
  const [{ mute }] = useVoiceHabit();
  return (
    <>
      <ul class="levels">
        {LEVELS.map(([words, id, rating]) => {
          const bot = bots.find((it) => it.id === id);
          const play = (event: MouseEvent) =>
            event.detail < 2 && run(() => start({ bot: id, rating, color: "white", time: "untimed", mute }));
          return (
            bot && (
              <li key={id}>
                <button type="button" disabled={isBusy} onClick={play}>
                  <Portrait bot={bot} />
                  <strong>{words}</strong>
                  <span class="hint">{bot.name}</span>
                  <span class="badge">{rating}</span>
                </button>
              </li>
            )
          );
        })}
      </ul>
      <Trouble failure={failure} />
    </>
  );
}
