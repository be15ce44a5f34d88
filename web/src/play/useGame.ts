import { useEffect, useState } from "preact/hooks";
import type { GameState } from "../answers";
import { Failure, get, RETRY_MS, send } from "../api";
import { keepOffline, news } from "../site/client";

/** With the moment that its clocks were read at, by this page's own time. */
export type LiveGame = GameState & { readAt: number };
export type Command = (name: string, details?: object) => Promise<void>;

/** Follows a game for as long as the page shows it, through restarts of the server too. */
export function useGame(id: string): { game?: LiveGame; failure?: Failure; command: Command } {
  const [game, setGame] = useState<LiveGame>();
  const [failure, setFailure] = useState<Failure>();
  const [accept] = useState(() => (next: GameState) => {
    setGame((last) =>
      last && last.version >= next.version ? last : { ...next, readAt: performance.now() - next.age },
    );
  });
  const route = `games/${encodeURIComponent(id)}`;

  // A browser has only six connections to a server, so a tab that nobody sees must not hold one.
  const [isHidden, setHidden] = useState(document.hidden);
  useEffect(() => {
    const note = () => setHidden(document.hidden);
    document.addEventListener("visibilitychange", note);
    return () => document.removeEventListener("visibilitychange", note);
  }, []);

  // On a static site, each tab has its own worker, and another may have played on.
  const [changes, setChanges] = useState(0);
  useEffect(() => {
    const note = () => setChanges((count) => count + 1);
    news.addEventListener("changed", note);
    return () => news.removeEventListener("changed", note);
  }, []);

  // The visitor has stopped waiting, so a static site may now get what else it needs offline.
  const hasBotMoved = Boolean(game?.thoughts.some(Boolean));
  useEffect(() => {
    if (hasBotMoved) keepOffline({ withNetworks: false }).catch(console.warn);
  }, [hasBotMoved]);

  useEffect(() => {
    if (isHidden) return;
    const leaving = new AbortController();
    const follow = async () => {
      let query = "";
      while (!leaving.signal.aborted) {
        try {
          const next = await get<GameState>(route + query, leaving.signal);
          query = `?after=${next.version}`;
          accept(next);
          setFailure(undefined);
        } catch (error) {
          if (leaving.signal.aborted) return;
          query = "";
          setFailure(Failure.of(error));
          if ([401, 404, 422].includes(Failure.of(error).status)) return;
          await new Promise((resume) => setTimeout(resume, RETRY_MS));
        }
      }
    };
    follow();
    return () => leaving.abort();
  }, [route, accept, isHidden, changes]);

  return { game, failure, command: (name, details) => send<GameState>(route, { do: name, ...details }).then(accept) };
}
