import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Color, Leak, Reviewed } from "../answers";
import { download } from "../api";
import { link, useAttempt, useEntryState } from "../hooks";
import { SearchBox, Select } from "../ui/Fields";
import { Notices, Trouble } from "../ui/Problems";
import { counted, dated, dotted } from "../words";
import { type Drill, Drills, drillsOf } from "./Drills";
import { Leaks } from "./Leaks";
import { MethodFields } from "./MethodFields";
import { regulars, review, type Shelf, type Shelved, sidesOf, useMethod } from "./shelf";

const [PAGE, MOST_PLAYERS, MOST_ERRORS] = [50, 30, 5];

/** As much of a review as the list needs, since there may be thousands. */
type Gist = { pgn: string } & Record<Color, { accuracy: number | null; leaks: Leak[]; drills: Drill[] }>;

/** They outlast a visit to one of the games. */
const gists = new Map<string, Gist>();

function gistOf(reviewed: Reviewed): Gist {
  const side = (color: Color, leaks: Leak[]) => ({
    accuracy: reviewed.review[color].accuracy,
    leaks,
    drills: drillsOf(reviewed, color),
  });
  return { pgn: reviewed.pgn, white: side("white", reviewed.leaks[0]), black: side("black", reviewed.leaks[1]) };
}

function GameList({
  shelf,
  games,
  accuracyOf,
}: {
  shelf: Shelf;
  games: Shelved[];
  accuracyOf: (game: Shelved) => string;
}): JSX.Element {
  const [words, setWords] = useState("");
  const [shown, setShown] = useEntryState("shown", PAGE);
  const found = games.filter(({ title, began }) =>
    `${title} ${began}`.toLowerCase().includes(words.trim().toLowerCase()),
  );
  return (
    <>
      <div class="row spread">
        <h2>{counted(found.length, "game")}</h2>
        <SearchBox label="Search the games" value={words} onChange={setWords} />
      </div>
      <ul class="card ledger">
        {found.slice(0, shown).map((game) => (
          <li key={game.key}>
            <div>
              <a href={link("review", ...shelf.route, game.key)}>{game.title}</a>
              <p class="hint">{dotted(dated(game.began), accuracyOf(game))}</p>
            </div>
          </li>
        ))}
      </ul>
      {found.length > shown && (
        <button type="button" onClick={() => setShown(shown + 4 * PAGE)}>
          Show more games
        </button>
      )}
    </>
  );
}

/** Many games: a list of them, and what their reviews add up to. */
export function Overview({ shelf }: { shelf: Shelf }): JSX.Element {
  const [method, setMethod] = useMethod();
  const [player, setPlayer] = useEntryState("player", shelf.player ?? "");
  const [isPractising, setPractising] = useEntryState("practising", false);
  const [isWanted, setWanted] = useEntryState("reviewing", false);
  const [, setProgress] = useState(0);
  const { run, failure, isBusy } = useAttempt();
  const stop = useRef(new AbortController());
  useEffect(() => () => stop.current.abort(), [method, player]);

  const idOf = ({ key, title }: Shelved) => JSON.stringify([shelf.route, key, title, method]);
  const games = shelf.games.filter((game) => sidesOf(game, player).length > 0);
  const done = games.flatMap((game) => gists.get(idOf(game)) ?? []);
  const sidesIn = (game: Shelved) => sidesOf(game, player).flatMap((color) => gists.get(idOf(game))?.[color] ?? []);
  const sides = games.flatMap(sidesIn);
  const drills = sides.flatMap(({ drills }) => drills).sort((a, b) => b.cost - a.cost);
  const reviewAll = async () => {
    stop.current = new AbortController();
    const { signal } = stop.current;
    try {
      for (const game of games.filter((game) => !gists.has(idOf(game)))) {
        gists.set(idOf(game), gistOf(await review(shelf, game.key, method, signal)));
        setProgress(gists.size);
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  };
  // After a reload, the server still has the reviews.
  useEffect(() => void (isWanted && run(reviewAll)), []);
  const startOrStop = () => {
    setWanted(!isBusy);
    if (isBusy) stop.current.abort();
    else run(reviewAll);
  };
  const accuracyOf = (game: Shelved) => {
    const figures = sidesIn(game).flatMap(({ accuracy }) => (accuracy === null ? [] : `${accuracy.toFixed()}%`));
    return figures.length > 0 ? `accuracy ${figures.join(" and ")}` : "";
  };

  if (isPractising && !isBusy && drills.length > 0)
    return <Drills drills={drills} tier={method.tier} onClose={() => setPractising(false)} />;
  const cut = `Only the first ${counted(shelf.games.length + shelf.errors.length, "game")} of this file were read. Split it to review the others.`;
  const unread = shelf.errors.length > MOST_ERRORS && `${counted(shelf.errors.length, "game")} cannot be read in all.`;
  const names = [...new Set([player, ...regulars(shelf.games).slice(0, MOST_PLAYERS)])].filter(Boolean);
  return (
    <div class="stack loose narrow">
      <h1>{shelf.name}</h1>
      <Notices
        notices={[
          shelf.isCut && cut,
          ...shelf.errors.slice(0, MOST_ERRORS).map((error) => `Left out ${error}`),
          unread,
        ].filter((it) => it !== false)}
      />
      <section class="card stack">
        <h2>Where the points go</h2>
        {shelf.route[0] === "given" && (
          <Select
            label="Player"
            options={[["", "Everybody"], ...names.map((name): [string, string] => [name, name])]}
            value={player}
            onChange={setPlayer}
          />
        )}
        <MethodFields method={method} onChange={setMethod} />
        {isBusy && <progress aria-label="Games reviewed" value={done.length} max={games.length} />}
        <Trouble failure={failure} />
        <div class="row">
          {done.length < games.length && (
            <button type="button" class="primary" onClick={startOrStop}>
              {isBusy ? "Stop" : `Review ${counted(games.length - done.length, "game")}`}
            </button>
          )}
          {drills.length > 0 && !isBusy && (
            <button type="button" onClick={() => setPractising(true)}>
              Practise {counted(drills.length, "mistake")}
            </button>
          )}
          {done.length > 0 && (
            <button type="button" onClick={() => download("reviews.pgn", done.map(({ pgn }) => pgn).join(""))}>
              Download {counted(done.length, "annotated game")}
            </button>
          )}
        </div>
        {done.length > 0 && <Leaks leaks={sides.flatMap(({ leaks }) => leaks)} games={sides.length} />}
        <p class="hint">A point is one percent of winning chance that an error lost.</p>
      </section>
      <GameList shelf={shelf} games={games} accuracyOf={accuracyOf} />
    </div>
  );
}
