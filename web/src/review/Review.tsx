import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Reviewed } from "../answers";
import { get, upload } from "../api";
import { link, useFetched, useStored } from "../hooks";
import { Field, FileButton, type Options, Select } from "../ui/Fields";
import { Notices, Problems, Trouble } from "../ui/Problems";
import { Report } from "./Report";

const POLICIES: Options = [
  ["v1", "Four grades"],
  ["gimmicks-v1", "Seven labels"],
];
const TIERS: Options = [
  ["", "What suits this machine"],
  ["low", "Quick (depth 10)"],
  ["mid", "Careful (depth 14)"],
  ["high", "Deep (depth 18)"],
];

/** `kind` is "game" or "archive" for the game with that id, and empty for pasted PGN. */
export function Review({ kind, id }: { kind: string; id: string }): JSX.Element {
  const [{ policy, tier }, setMethod] = useStored("review", { policy: "v1", tier: "" });
  const [text, setText] = useState("");
  const [given, setGiven] = useState<{ pgn: Blob | string; count: number }>();
  const [game, setGame] = useState("");
  const box = useId();
  const query = new URLSearchParams(Object.entries({ policy, tier, game }).filter(([, value]) => value));
  const key = id || given ? `${given?.count} ${query}` : null;
  const {
    value: answer,
    failure,
    isCurrent,
  } = useFetched(key, async () => {
    const route = `${kind === "game" ? "games" : "archive"}/${encodeURIComponent(id)}`;
    const pgn = given?.pgn ?? (await get<{ pgn: string }>(route)).pgn;
    return { given, reviewed: await upload<Reviewed>(`review?${query}`, pgn) };
  });
  // A report stays up while the same text is reviewed in another way.
  const value = answer && answer.given === given ? answer.reviewed : undefined;
  const submit = (pgn: Blob | string) => {
    setGame("");
    setGiven({ pgn, count: performance.now() });
  };
  const working = key !== null && !isCurrent && (
    <p class="working" role="status">
      Stockfish is looking at every move…
    </p>
  );
  const method = (
    <>
      <Select label="Grading" options={POLICIES} value={policy} onChange={(policy) => setMethod({ policy })} />
      <Select label="Analysis" options={TIERS} value={tier} onChange={(tier) => setMethod({ tier })} />
    </>
  );

  if (value && !failure) {
    const games = value.games.flatMap(
      ({ number, title }): Options => (title ? [[String(number), `${number}. ${title}`]] : []),
    );
    const shown = String(value.review.number);
    return (
      <Report key={`${given?.count} ${shown}`} reviewed={value}>
        {games.length > 1 && <Select label="Game" options={games} value={game || shown} onChange={setGame} />}
        {method}
        {working}
        <Notices notices={value.games.flatMap(({ error }) => (error ? [`Left out ${error}`] : [])).slice(0, 5)} />
        {!id && (
          <button type="button" onClick={() => setGiven(undefined)}>
            Review another game
          </button>
        )}
      </Report>
    );
  }
  if (id) return <div class="stack">{working || <Trouble failure={failure} />}</div>;
  return (
    <div class="stack loose narrow">
      <h1>Review a game</h1>
      <div class="card stack">
        <Problems.Provider value={failure?.problems ?? []}>
          <Field label="Paste its PGN" path="pgn" id={box}>
            <textarea
              id={box}
              rows={9}
              spellcheck={false}
              placeholder="1. e4 e5 2. Nf3 …"
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </Field>
        </Problems.Provider>
        <div class="columns">{method}</div>
        {working || <Trouble failure={failure} except={["pgn"]} />}
        <div class="row end">
          <FileButton label="Open a file" onFile={submit} />
          <button type="button" class="primary" onClick={() => submit(text)}>
            Review
          </button>
        </div>
      </div>
      <p class="hint">
        Those that you played here are under <a href={link("games")}>Games</a>.
      </p>
    </div>
  );
}
