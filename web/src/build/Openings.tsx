import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { get as fetched } from "../api";
import { useFetched } from "../hooks";
import { NumberField, type Options, Select, TextField, Toggle } from "../ui/Fields";
import { ProblemsAt } from "../ui/Problems";
import { type Path, spelt, useDraft } from "./draft";
import { Numbers } from "./Section";
import { withPackOf } from "./steps";

const BOOKS: Options = [
  ["default", "Main lines"],
  ["catalogue", "Every named opening"],
  ["masters", "Lichess masters (needs a token)"],
  ["lichess", "Lichess players (needs a token)"],
];
const PICKS: Options = [
  ["varied", "As often as the book has them"],
  ["main-line", "Always the main line"],
  ["styled", "To its own taste"],
];

interface Line {
  name?: string;
  eco?: string;
  moves?: string;
  weight?: number;
}

function Remove({ path, what }: { path: Path; what: string }): JSX.Element {
  const { set } = useDraft();
  return (
    <button type="button" class="quiet" aria-label={`Remove this ${what}`} onClick={() => set(path, undefined)}>
      ✕
    </button>
  );
}

/** One box takes a name, a code or moves, and tells them apart by their look. */
function LineRow({ path }: { path: Path }): JSX.Element {
  const { get, set } = useDraft();
  const line = get<Line>(path) ?? {};
  const [typed, setTyped] = useState<string | null>(null);
  const names = useFetched(typed, () => fetched<string[]>(`openings?q=${encodeURIComponent(typed ?? "")}`));
  const type = (text: string) => {
    const key = /^[A-E]\d/.test(text) ? "eco" : /^\s*(1\.|[a-h]\d|N[a-h]\d)/.test(text) ? "moves" : "name";
    setTyped(text);
    set(path, { [key]: text || undefined, weight: line.weight });
  };
  return (
    <div class="line-row">
      <TextField
        label="Opening"
        path={spelt(path)}
        placeholder="A name, a code or moves"
        suggestions={names.value}
        value={line.moves ?? line.eco ?? line.name ?? ""}
        onChange={type}
      />
      <NumberField
        label="Weight"
        placeholder="1"
        value={line.weight}
        onChange={(weight) => set([...path, "weight"], weight)}
      />
      <Remove path={path} what="opening" />
    </div>
  );
}

function Books({ path }: { path: Path }): JSX.Element {
  const { catalogue, change, get, set } = useDraft();
  const books = get<{ use: string; pick?: string; modern?: boolean }[]>(path) ?? [];
  const choose = (place: number, use: string) => {
    set([...path, place], { use, pick: books[place]?.pick });
    change((bot) => withPackOf(use, bot, catalogue));
  };
  return (
    <>
      {[...books.entries()].map(([place, book]) => (
        <div key={place} class="inset stack">
          <div class="line-row even">
            <Select
              label="Book"
              options={[...BOOKS, ...catalogue.books.map((name): [string, string] => [name, name])]}
              value={book.use}
              onChange={(use) => choose(place, use)}
            />
            <Select
              label="It picks moves"
              options={PICKS}
              value={book.pick ?? "varied"}
              onChange={(pick) => set([...path, place, "pick"], pick)}
            />
            <Remove path={[...path, place]} what="book" />
          </div>
          <details>
            <summary>Advanced</summary>
            <Numbers path={[...path, place]} definition="Book">
              <Toggle
                label="Only games from 2010 on"
                path={spelt([...path, place, "modern"])}
                value={Boolean(book.modern)}
                onChange={(isOn) => set([...path, place, "modern"], isOn || undefined)}
              />
            </Numbers>
          </details>
          <ProblemsAt path={spelt([...path, place, "use"])} />
        </div>
      ))}
      <button type="button" onClick={() => choose(books.length, "catalogue")}>
        Add a book
      </button>
    </>
  );
}

function Colour({ color, title }: { color: string; title: string }): JSX.Element {
  const { get, set } = useDraft();
  const at = (...keys: Path): Path => ["openings", color, ...keys];
  const [lines, hasBooks] = [get<Line[]>(at("repertoire")) ?? [], get(at("books")) !== undefined];
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      {[...lines.keys()].map((place) => (
        <LineRow key={place} path={at("repertoire", place)} />
      ))}
      <button type="button" onClick={() => set(at("repertoire", lines.length), { weight: 1 })}>
        Add an opening
      </button>
      <Toggle
        label="It has other books with this colour"
        value={hasBooks}
        onChange={(isOn) => set(at("books"), isOn ? [] : undefined)}
      />
      {hasBooks && <Books path={at("books")} />}
      {(hasBooks || get(at("depth")) !== undefined) && (
        <NumberField
          label="Last book move with this colour"
          path={spelt(at("depth"))}
          value={get<number>(at("depth"))}
          onChange={(depth) => set(at("depth"), depth)}
        />
      )}
    </section>
  );
}

export function Openings(): JSX.Element {
  const { get, set } = useDraft();
  const depth = ["openings", "depth"];
  return (
    <>
      <p class="hint">
        It draws one of its openings for each game, by weight; an empty one stands for the games that skip them. Its
        books take over from there.
      </p>
      <Colour color="white" title="With White" />
      <Colour color="black" title="With Black" />
      <h2>Books</h2>
      <Books path={["openings", "books"]} />
      <NumberField
        label="Last book move"
        path={spelt(depth)}
        placeholder="20"
        value={get<number>(depth)}
        onChange={(to) => set(depth, to)}
      />
    </>
  );
}
