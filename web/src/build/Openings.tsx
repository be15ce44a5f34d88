import type { JSX } from "preact";
import type { Color } from "../answers";
import { NumberField, type Options, Select, Toggle } from "../ui/Fields";
import { ProblemsAt } from "../ui/Problems";
import { type Path, spelt, useDraft } from "./draft";
import { LineRow, Remove } from "./LineRow";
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

function Books({ path }: { path: Path }): JSX.Element {
  const { catalogue, change, get, set, swap } = useDraft();
  const books = get<{ use: string; pick?: string; modern?: boolean }[]>(path) ?? [];
  const choose = (place: number, use: string) => {
    set([...path, place], {
      ...swap([...path, place], books[place]?.use ?? "", use, { use }),
      pick: books[place]?.pick,
    });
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

function Colour({ color, title }: { color: Color; title: string }): JSX.Element {
  const { get, set, toggle } = useDraft();
  const at = (...keys: Path): Path => ["openings", color, ...keys];
  const [lines, hasBooks] = [get<object[]>(at("repertoire")) ?? [], get(at("books")) !== undefined];
  return (
    <section class="stack" aria-label={title}>
      <h2>{title}</h2>
      {[...lines.keys()].map((place) => (
        <LineRow key={place} path={at("repertoire", place)} color={color} />
      ))}
      <button type="button" onClick={() => set(at("repertoire", lines.length), { weight: 1 })}>
        Add an opening
      </button>
      <Toggle
        label="It has other books with this colour"
        value={hasBooks}
        onChange={(isOn) => toggle(at("books"), isOn, [])}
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
