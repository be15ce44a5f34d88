import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Attempted, Color, MoveReview, Ply, Position, Reviewed } from "../answers";
import { send, withQuery } from "../api";
import { useAttempt, useEntryState, useFetched, useStored } from "../hooks";
import { botOptions, useBots } from "../play/bots";
import { start } from "../play/Setup";
import { arrow, Board } from "../ui/Board";
import { Select } from "../ui/Fields";
import { MoveBox } from "../ui/MoveBox";
import { Trouble } from "../ui/Problems";
import { capital } from "../words";
import { HumanNote } from "./Verdict";

export interface Drill {
  /** The game up to the mistake. */
  line: { fen: string; moves: string };
  before: Ply;
  mistake: MoveReview;
  cost: number;
  title: string;
}

export function isSerious({ grade }: MoveReview): boolean {
  return grade === "mistake" || grade === "miss" || grade === "blunder";
}

export function drillAt({ review, plies }: Reviewed, index: number): Drill {
  const mistake = review.moves[index] as MoveReview;
  const moves = review.moves.slice(0, index).map(({ uci }) => uci);
  return {
    line: { fen: review.fen, moves: moves.join(" ") },
    before: plies[index] as Ply,
    mistake,
    cost: mistake.win_before - mistake.win_after,
    title: `${review.white.name} – ${review.black.name}, move ${mistake.number}`,
  };
}

export function drillsOf(reviewed: Reviewed, color: Color): Drill[] {
  const isDrill = (move: MoveReview) => isSerious(move) && !move.is_given && move.white === (color === "white");
  return reviewed.review.moves.flatMap((move, index) => (isDrill(move) ? drillAt(reviewed, index) : []));
}

function PlayOut({ line, color }: { line: Drill["line"]; color: Color }): JSX.Element {
  const [{ bot }, setHabit] = useStored("drill", { bot: "maia" });
  const { run, failure, isBusy } = useAttempt();
  const bots = useBots().value?.bots ?? [];
  return (
    <>
      <div class="adder">
        <Select
          label="Play it out against"
          options={botOptions(bots)}
          value={bot}
          onChange={(bot) => setHabit({ bot })}
        />
        <button
          type="button"
          disabled={isBusy}
          onClick={() => run(() => start({ bot, ...line, color, time: "untimed" }))}
        >
          Play it out
        </button>
      </div>
      <Trouble failure={failure} />
    </>
  );
}

function Puzzle({
  drill,
  tier,
  heading,
  children,
}: {
  drill: Drill;
  tier: string;
  heading: string;
  children: ComponentChildren;
}): JSX.Element {
  const { line, before, mistake } = drill;
  const [tried, setTried] = useState<Attempted>();
  const [isShown, setShown] = useState(false);
  const attempt = useAttempt();
  const legal = useFetched("legal", () => send<Position>("position", line)).value?.legal;
  const isSolved = tried && (tried.review.uci === mistake.best || (tried.is_sound && tried.review.uci !== mistake.uci));
  const judge = async (move: string) => setTried(await send(withQuery("attempt", { tier }), { ...line, move }));
  const drawing = useMemo(
    () => ({ shapes: isSolved ? [] : [arrow(mistake.uci, "red"), ...(isShown ? [arrow(mistake.best, "green")] : [])] }),
    [isSolved, isShown],
  );
  const kept =
    tried &&
    `${tried.review.san} ${isSolved ? "keeps" : "leaves"} a winning chance of ${tried.review.win_after.toFixed()}%.`;
  return (
    <div class="table">
      <div class="with-bar drill">
        <Board
          ply={(isSolved && tried.ply) || before}
          orientation={before.turn}
          mover={isSolved ? null : before.turn}
          legal={legal}
          onMove={(move) => attempt.run(() => judge(move))}
          drawing={drawing}
        />
      </div>
      <div class="card stack">
        <h1 class="status">{heading}</h1>
        <div class="stack tight" role="status">
          {!tried && (
            <p>
              {capital(before.turn)} played {mistake.san}, and fell from {mistake.win_before.toFixed()}% to{" "}
              {mistake.win_after.toFixed()}%. Find a better move.
            </p>
          )}
          {tried && (
            <p>
              <strong class={isSolved ? "good" : "bad"}>{isSolved ? "Yes." : "Not that."}</strong> {kept}{" "}
              {!isSolved && "Try again."}
            </p>
          )}
          {(isShown || isSolved) && <p>The engine's line is {mistake.line.slice(0, 6).join(" ")}.</p>}
          {(isShown || isSolved) && <HumanNote move={mistake} />}
        </div>
        {!isSolved && <MoveBox attempt={attempt} onMove={judge} />}
        <Trouble failure={attempt.failure} />
        <div class="row fill">
          {!isSolved && !isShown && (
            <button type="button" onClick={() => setShown(true)}>
              Show the answer
            </button>
          )}
          {children}
        </div>
        <PlayOut line={isSolved ? { ...line, moves: `${line.moves} ${tried.review.uci}` } : line} color={before.turn} />
        <p class="hint">{drill.title}</p>
      </div>
    </div>
  );
}

/** Mistakes to try again, one after another. */
export function Drills({
  drills,
  tier,
  onClose,
}: {
  drills: Drill[];
  tier: string;
  onClose: () => void;
}): JSX.Element | null {
  // A game that is played out from here comes back to the same position.
  const [place, setPlace] = useEntryState("place", 0);
  const close = () => {
    setPlace(0);
    onClose();
  };
  const drill = drills[place] ?? drills[0];
  if (!drill) return null;
  return (
    <Puzzle
      key={place}
      drill={drill}
      tier={tier}
      heading={drills.length > 1 ? `Position ${place + 1} of ${drills.length}` : "Try again"}
    >
      {place + 1 < drills.length && (
        <button type="button" class="primary" onClick={() => setPlace(place + 1)}>
          Next position
        </button>
      )}
      <button type="button" onClick={close}>
        Back to the review
      </button>
    </Puzzle>
  );
}
