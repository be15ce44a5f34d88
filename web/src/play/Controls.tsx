import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameState, Order } from "../answers";
import { download } from "../api";
import { type Attempt, link } from "../hooks";
import { Confirm } from "../ui/Dialog";
import { Choice, type Options } from "../ui/Fields";
import { numbered } from "../ui/MoveList";
import { Alert, Trouble } from "../ui/Problems";
import { capital, other } from "../words";
import { start } from "./Setup";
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

function status({ outcome, human, plies, ...seats }: GameState): string {
  const turn = plies.at(-1)?.turn ?? "white";
  if (!outcome)
    return turn === human ? "Your move" : human ? `${seats[turn].name} is thinking…` : `${capital(turn)} to move`;
  return `${outcome.winner ? `${seats[outcome.winner].name} won` : "Drawn"} by ${outcome.by}`;
}

/** The same terms, with the colours swapped. */
function rematch({ order, human, muted }: GameState): Order {
  const swapped = order.against && { ...order.against, against: { bot: order.bot, rating: order.rating } };
  return { ...order, ...swapped, color: human && other(human), seed: null, mute: muted };
}

/** For the keyboard, and for anyone who would rather type. */
function MoveBox({ game, command, attempt }: Props): JSX.Element {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.trim())
      attempt.run(() => command("move", { move: text, ply: game.plies.length - 1 }).then(() => setText("")));
  };
  return (
    <form onSubmit={submit}>
      <input
        aria-label="Type a move"
        placeholder="Type a move, such as Nf3"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </form>
  );
}

export function Controls({ game, command, attempt }: Props): JSX.Element {
  const [isResigning, setResigning] = useState(false);
  const { human, outcome } = game;
  const [opponent, last] = [human && game[other(human)].name, game.plies.at(-1)];
  const button = (words: string, name: string, isOff = false) => (
    <button type="button" disabled={isOff} onClick={() => attempt.run(() => command(name))}>
      {words}
    </button>
  );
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
      {human && !outcome && <MoveBox game={game} command={command} attempt={attempt} />}
      {!human && !outcome && (
        <Choice
          label="Pace"
          options={PACES}
          value={String(game.pace)}
          onChange={(pace) => attempt.run(() => command("pace", { seconds: JSON.parse(pace) }))}
        />
      )}
      <Trouble failure={attempt.failure} />
      <div class="row fill">
        {outcome && (
          <>
            <button type="button" class="primary" onClick={() => attempt.run(() => start(rematch(game)))}>
              Rematch
            </button>
            <a class="button" href={link("review", "game", game.id)}>
              Review
            </a>
          </>
        )}
        {human && button("Take back", "undo", !game.can_undo)}
        {human && !outcome && (
          <>
            {button("Redo", "redo", !game.can_redo)}
            {button("Offer draw", "draw")}
            <button type="button" onClick={() => setResigning(true)}>
              Resign
            </button>
          </>
        )}
        <button type="button" aria-label="Download PGN" onClick={() => download(`${game.id}.pgn`, game.pgn)}>
          PGN
        </button>
      </div>
      {isResigning && (
        <Confirm
          title="Resign?"
          action="Resign"
          onClose={() => setResigning(false)}
          onConfirm={() => attempt.run(() => command("resign"))}
        >
          This gives the game to {opponent}.
        </Confirm>
      )}
    </section>
  );
}
