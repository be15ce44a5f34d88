import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameSummary, ImportedGames, Unfinished as OpenGame } from "../answers";
import { download, get, upload } from "../api";
import { link, useAttempt, useFetched } from "../hooks";
import { FileButton } from "../ui/Fields";
import { Trouble } from "../ui/Problems";

const PAGE = 50;

function opponent({ white, black }: { white: string | null; black: string | null }): string {
  return (white === "You" ? black : black === "You" ? white : `${white} – ${black}`) ?? "?";
}

export function Unfinished({ most }: { most: number }): JSX.Element | null {
  const games = useFetched("unfinished", () => get<OpenGame[]>("games")).value ?? [];
  if (games.length === 0) return null;
  return (
    <section class="row" aria-label="Unfinished games">
      {games.slice(0, most).map((game) => (
        <a key={game.id} class="button" href={link("game", game.id)}>
          Resume against {opponent(game)}, move {game.moves}
        </a>
      ))}
    </section>
  );
}

function Scores({ games }: { games: GameSummary[] }): JSX.Element {
  const finished = games.filter((game) => game.score !== null && game.counts);
  const keyOf = (game: GameSummary) => (game.bot === "draft" ? opponent(game) : game.bot);
  return (
    <ul class="gallery scores">
      {[...new Set(finished.map(keyOf))].map((key) => {
        const own = finished.filter((game) => keyOf(game) === key);
        const count = (score: number) => own.filter((game) => game.score === score).length;
        return (
          <li key={key} class="card">
            <h3>{own[0] && opponent(own[0])}</h3>
            <p>
              {count(1)} won, {count(0.5)} drawn, {count(0)} lost
            </p>
          </li>
        );
      })}
    </ul>
  );
}

export function PastGames(): JSX.Element {
  const [imported, setImported] = useState<ImportedGames>();
  const [imports, setImports] = useState(0);
  const add = async (file: File) => {
    setImported(await upload("archive", file));
    setImports(imports + 1);
  };
  const { value: games, failure } = useFetched(`archive ${imports}`, () => get<GameSummary[]>("archive"));
  const [shown, setShown] = useState(PAGE);
  const attempt = useAttempt();
  const save = async (id: string) =>
    download(`${id}.pgn`, (await get<{ pgn: string }>(`archive/${encodeURIComponent(id)}`)).pgn);
  const outcome = ({ score, ending }: GameSummary) =>
    score === null ? "Unfinished" : `${["Lost", "Drawn", "Won"][2 * score]}${ending ? ` by ${ending}` : ""}`;
  return (
    <div class="stack loose">
      <div class="row spread">
        <h1>Your games</h1>
        <div class="row">
          <FileButton label="Import games" onFile={(file) => attempt.run(() => add(file))} />
          <button type="button" disabled={!games?.length} onClick={() => attempt.run(() => save("all"))}>
            Download all
          </button>
        </div>
      </div>
      {imported && (
        <p class="notice" role="status">
          Games added: {imported.added}.{imported.known > 0 && ` Here already: ${imported.known}.`}
        </p>
      )}
      <Trouble failure={failure ?? attempt.failure} />
      <Unfinished most={PAGE} />
      {games?.length === 0 && (
        <p>
          There are none yet. <a href={link("play")}>Choose an opponent</a>, and each game is kept here.
        </p>
      )}
      {games && games.length > 0 && (
        <>
          <Scores games={games} />
          <ul class="card ledger">
            {games.slice(0, shown).map((game) => (
              <li key={game.id}>
                <div>
                  <strong>{opponent(game)}</strong>{" "}
                  <span class={["bad", "", "good"][2 * (game.score ?? 0.5)]}>{outcome(game)}</span>
                  <p class="hint">
                    {[game.date?.replaceAll(".", "-"), game.time ?? "untimed", `${game.moves} moves`, game.opening]
                      .filter(Boolean)
                      .join(" · ")}
                  </p>
                </div>
                <a class="button" href={link("review", "archive", game.id)}>
                  Review
                </a>
                <button type="button" onClick={() => attempt.run(() => save(game.id))}>
                  PGN
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
      {games && games.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show earlier games
        </button>
      )}
    </div>
  );
}
