import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BotMood, GameSummary, ImportedGames } from "../answers";
import { download, get, upload, withQuery } from "../api";
import { Guests, useGuests } from "../guests/Guests";
import { useMe } from "../guests/me";
import { link, useAttempt, useFetched } from "../hooks";
import { FileButton } from "../ui/Fields";
import { Trouble } from "../ui/Problems";
import { counted, dated, dotted, signed } from "../words";
import { Unfinished } from "./Unfinished";

const PAGE = 50;

function opponent(game: GameSummary): string {
  return (game.is_white ? game.black : game.white) ?? "?";
}

/** Such as "You lost to Norm by resignation". */
function story(game: GameSummary, person: string): string {
  if (game.score === null) return `${person} against ${opponent(game)}, unfinished`;
  const verb = ["lost to", "drew with", "beat"][2 * game.score];
  return `${person} ${verb} ${opponent(game)}${game.ending ? ` by ${game.ending}` : ""}`;
}

function Scores({ games, guest }: { games: GameSummary[]; guest: string }): JSX.Element {
  const moods = useFetched("moods", () => get<BotMood[]>(withQuery("moods", { guest }))).value;
  const finished = games.filter((game) => game.score !== null && game.counts && game.given_moves === 0);
  const keyOf = (game: GameSummary) => (game.bot === "draft" ? opponent(game) : game.bot);
  return (
    <ul class="gallery scores">
      {[...new Set(finished.map(keyOf))].map((key) => {
        const own = finished.filter((game) => keyOf(game) === key);
        const count = (score: number) => own.filter((game) => game.score === score).length;
        const mood = moods?.find(({ bot }) => bot === key);
        return (
          <li key={key} class="card">
            <h2 class="minor">Against {own[0] && opponent(own[0])}</h2>
            <p>
              {count(1)} won, {count(0.5)} drawn, {count(0)} lost
            </p>
            {mood && (
              <p class="hint">
                It is {mood.word} now ({signed(mood.mood)}).
              </p>
            )}
          </li>
        );
      })}
    </ul>
  );
}

/** `guest` is the id of the guest whose games the owner looks at, or empty for one's own. */
export function PastGames({ guest }: { guest: string }): JSX.Element {
  const [imported, setImported] = useState<ImportedGames>();
  const [imports, setImports] = useState(0);
  const add = async (file: File) => {
    setImported(await upload("archive", file));
    setImports(imports + 1);
  };
  const { value: games, failure } = useFetched(`archive ${imports}`, () =>
    get<GameSummary[]>(withQuery("archive", { guest })),
  );
  const [isGuest, guests] = [useMe().is_guest, useGuests().value];
  const person = guest ? (guests?.find(({ id }) => id === guest)?.name ?? "The guest") : "You";
  const [shown, setShown] = useState(PAGE);
  const attempt = useAttempt();
  const save = async (id: string) =>
    download(`${id}.pgn`, (await get<{ pgn: string }>(withQuery(`archive/${encodeURIComponent(id)}`, { guest }))).pgn);
  const shelf = guest ? ["guest", guest] : ["archive"];
  return (
    <div class="stack loose">
      <div class="row spread">
        <h1>{guest ? `${person}'s games` : "Your games"}</h1>
        <div class="row">
          {Boolean(games?.length) && (
            <a class="button" href={link("review", ...shelf)}>
              Where the points go
            </a>
          )}
          {!isGuest && !guest && <FileButton label="Import games" onFile={(file) => attempt.run(() => add(file))} />}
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
      <Unfinished most={PAGE} guest={guest} />
      {games?.length === 0 && (
        <p>
          There are none yet. <a href={link("play")}>Choose an opponent</a>, and each game is kept here.
        </p>
      )}
      {games && games.length > 0 && (
        <>
          <Scores games={games} guest={guest} />
          <ul class="card ledger">
            {games.slice(0, shown).map((game) => (
              <li key={game.id}>
                <div>
                  <strong class={["bad", "", "good"][2 * (game.score ?? 0.5)]}>{story(game, person)}</strong>{" "}
                  {!game.counts && game.score !== null && <span class="badge">does not count</span>}
                  <p class="hint">
                    {dotted(
                      dated(game.began),
                      game.is_white ? "with White" : "with Black",
                      game.time ?? "untimed",
                      counted(game.moves, "move"),
                      game.given_moves > 0 && `played out from move ${game.given_moves}, so not among the scores`,
                      game.opening,
                      !game.counts && "played on after a result was taken back",
                    )}
                  </p>
                </div>
                <a class="button" href={link("review", ...shelf, game.id)}>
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
      {guests && !guest && <Guests guests={guests} />}
    </div>
  );
}
