import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Fit, FitProgress } from "../answers";
import { get, send, upload } from "../api";
import { useAttempt, useFetched, useStored } from "../hooks";
import { site } from "../site/client";
import { Dialog } from "../ui/Dialog";
import { Choice, FileButton, type Options, TextField } from "../ui/Fields";
import { Problems, ProblemsAt, Trouble } from "../ui/Problems";
import type { Bot } from "./types";

const POLL_MS = 700;
const PLACES: Options = [
  ["lichess", "Lichess"],
  ["chess.com", "Chess.com"],
  ["file", "A file"],
];

interface Props {
  onBot: (bot: Bot) => void;
  onClose: () => void;
}

/** Fits a bot to a player's games. The fit goes on while the dialog is closed, and across a reload. */
export function FromGames({ onBot, onClose }: Props): JSX.Element {
  const [{ id, place, player }, setJob] = useStored("fit", { id: "", place: site ? "file" : "lichess", player: "" });
  const { run, failure, isBusy } = useAttempt();
  const start = (games: File | string) =>
    run(async () => {
      const query = new URLSearchParams(place === "file" ? { player } : { player, site: place });
      setJob({ id: (await upload<FitProgress>(`fits?${query}`, games)).id });
    });
  const forget = () => {
    // A fit that cannot be stopped ends by itself.
    send(`fits/${id}`, {}, "DELETE").catch(() => {});
    setJob({ id: "" });
  };
  return (
    <Dialog title="A bot of you" onClose={onClose}>
      <div class="stack">
        {id ? (
          <Following id={id} onBot={onBot} onForget={forget} onClose={onClose} />
        ) : (
          <Problems.Provider value={failure?.problems ?? []}>
            <p class="hint">It learns a player's openings, habits and pace from up to 300 games, in a few minutes.</p>
            {!site && (
              <Choice label="The games are on" options={PLACES} value={place} onChange={(place) => setJob({ place })} />
            )}
            <TextField
              label={place === "file" ? "The player's name in the file" : "User name"}
              path="player"
              value={player}
              onChange={(player) => setJob({ player })}
            />
            <ProblemsAt path="pgn" />
            {isBusy ? (
              <p class="working">Getting the games…</p>
            ) : (
              <Trouble failure={failure} except={["pgn", "player"]} />
            )}
            <div class="row end">
              <button type="button" onClick={onClose}>
                Cancel
              </button>
              {place === "file" ? (
                <FileButton label="Open a PGN file" onFile={start} />
              ) : (
                <button type="button" class="primary" disabled={isBusy || !player.trim()} onClick={() => start("")}>
                  Make the bot
                </button>
              )}
            </div>
          </Problems.Provider>
        )}
      </div>
    </Dialog>
  );
}

function Following({ id, onBot, onForget, onClose }: Props & { id: string; onForget: () => void }): JSX.Element {
  const [polls, setPolls] = useState(0);
  const { value, failure, isCurrent } = useFetched(`${id} ${polls}`, () => get<FitProgress>(`fits/${id}`));
  const fit = value?.fit;
  useEffect(() => {
    if (!isCurrent || fit || failure) return;
    const timer = setTimeout(() => setPolls(polls + 1), POLL_MS);
    return () => clearTimeout(timer);
  }, [isCurrent, value]);
  return (
    <>
      <Trouble failure={failure} />
      {fit && <Findings fit={fit} />}
      {!fit && !failure && <progress aria-label="Positions looked at" value={value?.done} max={value?.steps} />}
      <div class="row end">
        <button type="button" onClick={onForget}>
          {fit || failure ? "Start again" : "Stop"}
        </button>
        <button type="button" onClick={onClose}>
          Close
        </button>
        {fit && (
          <button type="button" class="primary" onClick={() => onBot(fit.bot as Bot)}>
            Open it in the builder
          </button>
        )}
      </div>
    </>
  );
}

function verdict({ held_out: test }: Fit): string {
  if (!test) return "There are too few games to test it on any that it has not seen.";
  if (!test.is_better) return "On games that it has not seen, it foresees no more than a general model does.";
  const likelier = (100 * (2 ** test.gain - 1)).toFixed(1);
  return `On games that it has not seen, it finds each move ${likelier}% likelier than a general model does.`;
}

function Findings({ fit }: { fit: Fit }): JSX.Element {
  return (
    <>
      <p>
        {fit.character.length > 0
          ? `Beside others rated ${fit.rating}, this player:`
          : `Nothing sets this player apart from others rated ${fit.rating}.`}
      </p>
      <ul>
        {fit.character.map((sentence) => (
          <li key={sentence}>{sentence}</li>
        ))}
      </ul>
      <p class="hint">
        {verdict(fit)} The bot plays at about {fit.label}.
      </p>
    </>
  );
}
