import type { JSX } from "preact";
import { go, link, useFetched } from "../hooks";
import { Select } from "../ui/Fields";
import { Trouble } from "../ui/Problems";
import { counted, dated, dotted } from "../words";
import { Intake } from "./Intake";
import { MethodFields } from "./MethodFields";
import { Overview } from "./Overview";
import { Report } from "./Report";
import { locate, review, type Shelf, sidesOf, useMethod } from "./shelf";

function OneGame({ shelf, gameKey }: { shelf: Shelf; gameKey: string }): JSX.Element {
  const [method, setMethod] = useMethod();
  // A report stays up while its game is reviewed in another way.
  const { value, failure, isCurrent } = useFetched(JSON.stringify(method), () => review(shelf, gameKey, method));
  const progress = isCurrent ? (
    <Trouble failure={failure} />
  ) : (
    <p class="working" role="status">
      Stockfish is looking at every move…
    </p>
  );
  if (!value) return progress;
  const game = shelf.games.find(({ key }) => key === gameKey);
  const isBlack =
    game && shelf.player
      ? sidesOf(game, shelf.player)[0] === "black"
      : "WhiteBot" in value.review.tags && !("BlackBot" in value.review.tags);
  return (
    <Report reviewed={value} side={isBlack ? "black" : "white"}>
      {shelf.games.length > 1 && (
        <>
          <Select
            label="Game"
            options={shelf.games.map(({ key, title, began }) => [key, dotted(title, dated(began))])}
            value={gameKey}
            onChange={(key) => go("review", ...shelf.route, key)}
          />
          <a href={link("review", ...shelf.route)}>
            All {counted(shelf.games.length, "game")}, and where the points go
          </a>
        </>
      )}
      <MethodFields method={method} onChange={setMethod} />
      {progress}
    </Report>
  );
}

/** `route` is what follows "#/review/" in the address. */
export function Review({ route }: { route: string[] }): JSX.Element {
  const { open, key } = locate(route);
  const { value: shelf, failure } = useFetched(route[0] ? "shelf" : null, open);
  if (!route[0]) return <Intake />;
  if (!shelf) return <Trouble failure={failure} />;
  return key ? <OneGame shelf={shelf} gameKey={key} /> : <Overview shelf={shelf} />;
}
