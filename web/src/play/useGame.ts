import { useEffect, useState } from "preact/hooks";
import { Failure, get, send } from "../api";
import type { Game } from "../types";

const RETRY_MS = 1000;

/** With the moment that its clocks were read at, by this page's own time. */
export type LiveGame = Game & { readAt: number };
export type Command = (name: string, details?: object) => Promise<void>;

/** Follows a game for as long as the page shows it, through restarts of the server too. */
export function useGame(id: string): { game?: LiveGame; failure?: Failure; command: Command } {
  const [game, setGame] = useState<LiveGame>();
  const [failure, setFailure] = useState<Failure>();
  const [accept] = useState(() => (next: Game) => {
    setGame((last) =>
      last && last.version >= next.version ? last : { ...next, readAt: performance.now() - next.age },
    );
  });
  const route = `games/${encodeURIComponent(id)}`;

  useEffect(() => {
    const leaving = new AbortController();
    const follow = async () => {
      let query = "";
      while (!leaving.signal.aborted) {
        try {
          const next = await get<Game>(route + query, leaving.signal);
          query = `?after=${next.version}`;
          accept(next);
          setFailure(undefined);
        } catch (error) {
          query = "";
          setFailure(Failure.of(error));
          if (Failure.of(error).status === 404) return;
          await new Promise((resume) => setTimeout(resume, RETRY_MS));
        }
      }
    };
    follow();
    return () => leaving.abort();
  }, [route, accept]);

  return { game, failure, command: (name, details) => send<Game>(route, { do: name, ...details }).then(accept) };
}
