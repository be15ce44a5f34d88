import type { JSX } from "preact";
import type { GameState, Order } from "../answers";
import { download } from "../api";
import { type Attempt, go, link } from "../hooks";
import { useQuestion } from "../ui/Dialog";
import { Choice, type Options } from "../ui/Fields";
import { MoveBox } from "../ui/MoveBox";
import { numbered } from "../ui/MoveList";
import { Alert, Trouble } from "../ui/Problems";
import { capital, other } from "../words";
import { start } from "./Setup";
import { putAway } from "./Unfinished";
import type { Command } from "./useGame";

const PACES: Options = [
  ["null", "Paused"],
  ["3", "Slow"],
  ["1", "Steady"],
  ["0.2", "Fast"],
];

interface Props {
  game: GameState;
  command: Command;
  attempt: Attempt;
}

function status({ outcome, human, read_only, plies, ...seats }: GameState): string {
  const turn = plies.at(-1)?.turn ?? "white";
  if (outcome?.winner) {
    // Two bots may have one name.
    const side = human ? "" : ` with ${capital(outcome.winner)}`;
    return `${seats[outcome.winner].name} won${side} by ${outcome.by}`;
  }
  if (outcome) return `Drawn by ${outcome.by}`;
  if (!human || read_only) return `${capital(turn)} to move`;
  return turn === human ? "Your move" : `${seats[turn].name} is thinking…`;
}

/** The same terms, with the colours swapped. */
function rematch({ order, human, muted }: GameState): Order {
  const swapped = order.against && { ...order.against, against: { bot: order.bot, rating: order.rating } };
  // A rating in the order would overrule the adaptive one.
  const rating = order.adaptive && typeof order.bot === "string" ? null : order.rating;
  return { ...order, rating, ...swapped, color: human && other(human), seed: null, mute: muted };
}

export function Controls({ game, command, attempt }: Props): JSX.Element {
  const [ask, question] = useQuestion(attempt.run);
  const { outcome } = game;
  const [human, isWatched] = [game.read_only ? null : game.human, !game.human];
  const [opponent, last] = [human && game[other(human)].name, game.plies.at(-1)];
  const button = (words: string, name: string, isOff = false) => (
    <button type="button" disabled={isOff} onClick={() => attempt.run(() => command(name))}>
      {words}
    </button>
  );
  const resign = () =>
    ask({
      title: "Resign?",
      action: "Resign",
      body: `This gives the game to ${opponent}.`,
      act: () => command("resign"),
    });
  // The second click of a double click may come after the first game has started.
  const again = (event: MouseEvent) => event.detail < 2 && attempt.run(() => start(rematch(game)));
  return (
    <section class="stack" aria-label="Game">
      <div role="status">
        {last?.san && <span class="unseen">{numbered(last)}. </span>}
        <h1 class="status">{status(game)}</h1>
        {game.opening && <p class="hint">{game.opening}</p>}
        {game.next_rating !== null && <p class="hint">Next time it will play at {game.next_rating}.</p>}
        {game.draw_declined && !outcome && <p class="notice">{opponent} declines the draw.</p>}
      </div>
      {game.stuck && (
        <Alert>
          The bot cannot move: {game.stuck} {button("Try again", "retry")}
        </Alert>
      )}
      {human && !outcome && game.draw_offer === other(human) && (
        <div class="notice row spread" role="status">
          {opponent} offers a draw.
          <span class="row">
            {button("Accept", "draw")}
            {button("Decline", "decline-draw")}
          </span>
        </div>
      )}
      {human && !outcome && (
        <MoveBox attempt={attempt} onMove={(move) => command("move", { move, ply: game.plies.length - 1 })} />
      )}
      {isWatched && !outcome && (
        <Choice
          label="Pace"
          options={PACES}
          value={String(game.pace)}
          onChange={(pace) => attempt.run(() => command("pace", { seconds: JSON.parse(pace) }))}
        />
      )}
      <Trouble failure={attempt.failure} />
      <div class="row fill">
        {outcome && !game.read_only && (
          <button type="button" class="primary" disabled={attempt.isBusy} onClick={again}>
            {human ? `Rematch with ${capital(other(human))}` : "Rematch, colours swapped"}
          </button>
        )}
        {outcome && (
          <a class="button" href={link("review", "game", game.id)}>
            Review
          </a>
        )}
        {isWatched && !outcome && (
          <button type="button" onClick={() => attempt.run(() => putAway(game.id).then(() => go("watch")))}>
            Stop the game
          </button>
        )}
        {human && button("Take back", "undo", !game.can_undo)}
        {human && !outcome && (
          <>
            {button("Redo", "redo", !game.can_redo)}
            {button("Offer draw", "draw")}
            <button type="button" onClick={resign}>
              Resign
            </button>
          </>
        )}
        <button type="button" aria-label="Download PGN" onClick={() => download(`${game.id}.pgn`, game.pgn)}>
          PGN
        </button>
      </div>
      {question}
    </section>
  );
}
