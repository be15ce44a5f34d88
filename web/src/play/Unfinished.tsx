import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Unfinished as OpenGame } from "../answers";
import { get, send, withQuery } from "../api";
import { link, useAttempt, useFetched } from "../hooks";
import { Trouble } from "../ui/Problems";

interface Props {
  most: number;
  /** The id of the guest whose games the owner looks at. */
  guest?: string;
  /** Lists games between bots instead. */
  areWatched?: boolean;
}

export function putAway(id: string): Promise<unknown> {
  return send(`games/${encodeURIComponent(id)}`, {}, "DELETE");
}

/** Games to go back to, each with a button that takes it off the list. */
export function Unfinished({ most, guest, areWatched }: Props): JSX.Element | null {
  const [removed, setRemoved] = useState(0);
  const { run, failure } = useAttempt();
  const route = withQuery("games", { guest, watched: areWatched ? "true" : "" });
  const games = useFetched(`${route} ${removed}`, () => get<OpenGame[]>(route)).value ?? [];
  if (games.length === 0) return null;
  const words = ({ white, black, is_white, moves, result }: OpenGame) =>
    areWatched
      ? `${white} – ${black}, ${result === "*" ? `move ${Math.max(moves, 1)}` : result}`
      : `${guest ? "Playing" : "Resume against"} ${is_white ? black : white}, move ${moves}`;
  return (
    <section class="row" aria-label={areWatched ? "Watched games" : "Unfinished games"}>
      {games.slice(0, most).map((game) => (
        <span key={game.id} class="button resumable">
          <a href={link("game", game.id)}>{words(game)}</a>
          <button
            type="button"
            class="quiet"
            aria-label={`Dismiss: ${words(game)}`}
            onClick={() => run(() => putAway(game.id).then(() => setRemoved(removed + 1)))}
          >
            ✕
          </button>
        </span>
      ))}
      <Trouble failure={failure} />
    </section>
  );
}
