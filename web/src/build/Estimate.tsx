import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { QuickRating } from "../answers";
import { Failure, send } from "../api";
import { site } from "../site/client";
import { labelOf, playOf } from "./draft";
import type { Bot } from "./types";

/** An estimate takes seconds of work, so it waits until the sliders have come to rest. */
const PAUSE_MS = 2500;
/** A label that is out by less is as true as the estimate. */
const CLOSE = 30;

interface Props {
  bot: Bot;
  /** False while the bot has a mistake in it. */
  isSound: boolean;
  onLabel: (measured: number) => void;
}

/** The bot's label, and beside it how strong the bot really seems. */
export function Estimate({ bot, isSound, onLabel }: Props): JSX.Element {
  const [answer, setAnswer] = useState<{ play: string; found?: QuickRating; failure?: Failure }>();
  const play = playOf(bot);
  useEffect(() => {
    if (!isSound || answer?.play === play) return;
    const stop = new AbortController();
    const ask = () =>
      send<QuickRating>("estimate", { bot }, "POST", stop.signal).then(
        (found) => setAnswer({ play, found }),
        (error) => stop.signal.aborted || setAnswer({ play, failure: Failure.of(error) }),
      );
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [play, isSound]);

  const { found, failure } = answer?.play === play ? answer : { found: undefined, failure: undefined };
  const rating = found?.rating;
  return (
    <div class="row estimate">
      <span class="badge">Labelled {labelOf(bot)}</span>
      {isSound && (
        <span class="hint" aria-live="polite">
          {rating != null && `It plays at about ${rating} ± ${found?.margin}.`}
          {found?.cause &&
            `Only games can rate it, since ${found.cause}. ${site ? "Download" : "Save"} it, and run foible rate.`}
          {failure && `There is no estimate: ${failure.message}`}
          {!found && !failure && "Estimating its strength…"}
        </span>
      )}
      {rating != null && Math.abs(rating - labelOf(bot)) >= CLOSE && (
        <button type="button" class="small" onClick={() => onLabel(rating)}>
          Label it {rating}
        </button>
      )}
    </div>
  );
}
