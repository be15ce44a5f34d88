import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { link, useAttempt } from "../hooks";
import { Alert, Trouble } from "../ui/Problems";
import { keepOffline, news, site, state } from "./client";

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

function useWorkerState(): typeof state {
  const [shown, setShown] = useState({ ...state });
  useEffect(() => {
    const follow = () => setShown({ ...state });
    news.addEventListener("state", follow);
    follow();
    return () => news.removeEventListener("state", follow);
  }, []);
  return shown;
}

export function Downloads(): JSX.Element | null {
  const { progress } = useWorkerState();
  if (!progress) return null;
  return (
    <label class="downloads">
      <progress value={progress.done} max={progress.total} />
      Downloading: {megabytes(progress.done)} of {megabytes(progress.total)} MB
    </label>
  );
}

export function StorageWarning(): JSX.Element | null {
  const { unsaved } = useWorkerState();
  useEffect(() => {
    if (!unsaved) return;
    const warn = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
  if (!unsaved) return null;
  return (
    <Alert>
      This browser is not keeping your games and bots, because {unsaved}. You can play on, but before you close this
      tab, <a href={link("games")}>download your games</a> and any bot that you have made.
    </Alert>
  );
}

export function Footer(): JSX.Element {
  const { run, failure, isBusy } = useAttempt();
  const [isKept, setKept] = useState(false);
  const keepAll = async () => {
    await keepOffline({ withNetworks: true });
    // A browser may otherwise clear the site's storage when it wants the room.
    navigator.storage?.persist?.();
    setKept(true);
  };
  const size = Object.values(site?.assets ?? {}).reduce((sum, asset) => sum + asset.bytes, 0);
  return (
    <footer class="stack hint">
      <div class="row">
        <span>Everything runs and stays in this browser.</span>
        {isKept ? (
          <span role="status">Every bot now works offline.</span>
        ) : (
          <button type="button" class="small" disabled={isBusy} onClick={() => run(keepAll)}>
            Keep every bot offline ({megabytes(size)} MB)
          </button>
        )}
        <a href="about.html">Licences and source</a>
      </div>
      <Trouble failure={failure} />
    </footer>
  );
}
