import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Collection } from "../answers";
import { Failure, get, upload, withQuery } from "../api";
import { useDropped } from "../drops";
import { go, link, useAttempt, useEntryState, useFetched, useStored } from "../hooks";
import { site } from "../site/client";
import { Choice, Field, FileButton, type Options, Select, TextField } from "../ui/Fields";
import { Problems, Trouble } from "../ui/Problems";
import { counted } from "../words";
import { MethodFields } from "./MethodFields";
import { useMethod } from "./shelf";

const SITES: Options = [
  ["lichess", "Lichess"],
  ["chess.com", "Chess.com"],
];
const COUNTS: Options = ["10", "20", "50", "100", "300"].map((count) => [count, `The latest ${count}`]);

const UNREADABLE = 422;

type Add = (parameters: Record<string, string>, pgn?: File | string) => Promise<void>;

function addressOf({ id, count }: Collection): string[] {
  return ["review", "given", id, ...(count === 1 ? ["1"] : [])];
}

function isLink(text: string): boolean {
  return /^\s*(https?:\/\/|www\.|lichess\.org\/|chess\.com\/)\S+\s*$/i.test(text);
}

function FromSite({ onAdd, isBusy }: { onAdd: Add; isBusy: boolean }): JSX.Element {
  const [{ place, user, count }, setOrigin] = useStored("games-from", { place: "lichess", user: "", count: "20" });
  const [address, setAddress] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    onAdd({ from: address.trim() || (isLink(user) ? user : `${place}:${user.trim()}`), player: user, count });
  };
  return (
    <form class="card stack" onSubmit={submit}>
      <Choice label="Or get games from" options={SITES} value={place} onChange={(place) => setOrigin({ place })} />
      <div class="columns">
        <TextField label="User name" value={user} onChange={(user) => setOrigin({ user })} />
        <Select label="How many" options={COUNTS} value={count} onChange={(count) => setOrigin({ count })} />
      </div>
      <TextField
        label="A link to one game"
        path="from"
        placeholder="Optional"
        hint="A game on Chess.com needs the user name of one of its players too."
        value={address}
        onChange={setAddress}
      />
      <div class="row end">
        <button type="submit" disabled={isBusy || !(user + address).trim()}>
          Get the games
        </button>
      </div>
    </form>
  );
}

/** Takes games to review, and lists those that were given before. */
export function Intake(): JSX.Element {
  const [method, setMethod] = useMethod();
  const [left, setLeft] = useEntryState("pgn", "");
  const [text, setText] = useState(left);
  const { run, failure, isBusy } = useAttempt();
  const recent = useFetched(`collections ${isBusy}`, () => get<Collection[]>("collections")).value ?? [];
  const box = useId();
  const store = (parameters: Record<string, string>, pgn: File | string = "") =>
    upload<Collection>(withQuery("collections", parameters), pgn);
  const add: Add = (...given) => run(async () => go(...addressOf(await store(...given))));
  // All are kept, and the first opens.
  const addFiles = (files: File[]) =>
    run(async () => {
      const named = (file: File) => (error: unknown) => {
        const { message, status } = Failure.of(error);
        throw status === UNREADABLE ? new Failure(`In ${file.name}: ${message}`, status) : error;
      };
      const stored = files.map((file) => store({ name: file.name }, file).catch(named(file)));
      await Promise.allSettled(stored);
      const [first] = await Promise.all(stored);
      if (first) go(...addressOf(first));
    });
  useDropped("review", addFiles);
  const submit = () => {
    setLeft(text);
    if (isLink(text) && !site) add({ from: text.trim() });
    else add({}, text);
  };
  return (
    <div class="stack loose narrow">
      <h1>Review games</h1>
      <Problems.Provider value={failure?.problems ?? []}>
        <div class="card stack">
          <Field label="Paste PGN" path="pgn" id={box}>
            <textarea
              id={box}
              rows={6}
              spellcheck={false}
              placeholder="1. e4 e5 2. Nf3 …"
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
          </Field>
          <MethodFields method={method} onChange={setMethod} />
          <div class="row end">
            <FileButton label="Open a file" onFile={(file) => addFiles([file])} />
            <button type="button" class="primary" disabled={isBusy} onClick={submit}>
              Review
            </button>
          </div>
        </div>
        {!site && <FromSite onAdd={add} isBusy={isBusy} />}
      </Problems.Provider>
      {isBusy ? <p class="working">Reading the games…</p> : <Trouble failure={failure} except={["pgn", "from"]} />}
      {recent.length > 0 && (
        <section class="stack tight">
          <h2>Opened lately</h2>
          {recent.map((collection) => (
            <p key={collection.id}>
              <a href={link(...addressOf(collection))}>{collection.name}</a>{" "}
              <span class="hint">{counted(collection.count, "game")}</span>
            </p>
          ))}
        </section>
      )}
      <p class="hint">
        Those that you played here are under <a href={link("games")}>Games</a>.
      </p>
    </div>
  );
}
