import type { JSX } from "preact";
import type { Color, GameState, Seat, Why } from "../answers";
import { Flow } from "../ui/Flow";
import { numbered } from "../ui/MoveList";
import { Trend } from "../ui/Trend";
import { capital, other, signed } from "../words";

const ZONES = ["stressed", "neutral", "overconfident"];

interface Thought {
  why: Why;
  /** How many plies there were once it had moved. */
  plies: number;
}

interface Props {
  game: GameState;
  at: number;
  onGo: (plies: number) => void;
}

function thoughtsOf(game: GameState, color: Color): Thought[] {
  return game.thoughts.flatMap((why, ply) => (why && game.plies[ply]?.turn === color ? [{ why, plies: ply + 1 }] : []));
}

function Facts({ why, seat }: { why?: Why; seat: Seat }): JSX.Element {
  const { psyche, rating, "psyche-zone": zone, "think-time": seconds } = why?.signals ?? {};
  const { mood, premoves } = seat;
  const plan = why?.steps.find((step) => step.writes.includes("plan"))?.note;
  const facts = {
    "Mood from earlier games": mood !== null && mood !== 0 && `${capital(seat.mood_word ?? "")} (${signed(mood)})`,
    Mood: psyche !== undefined && `${capital(ZONES[(zone ?? 0) + 1] ?? "")} (${signed(psyche)})`,
    "Set to": rating?.toFixed(),
    "Thought for": seconds !== undefined && `${seconds.toFixed(1)} s`,
    Plan: plan && capital(plan),
    Premoves: why && premoves && `${premoves.armed} armed, ${premoves.fired} fired, ${premoves.busted} busted`,
  };
  return (
    <dl class="facts">
      {Object.entries(facts).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

/** Why the numbers here are not the one beside its name. */
function aboutRatings({ signals, source }: Why, { rating: label, setting }: Seat): string {
  const now = Math.round(signals.rating ?? setting ?? 0);
  const network = source.name.match(/^maia-(\d+)$/i);
  const sentences = [
    label !== setting &&
      `Its label, ${label}, is the strength that it was measured at, with its rating set to ${setting}.`,
    now !== setting && `For this move, its own rules took the setting from ${setting} to ${now}.`,
    network && `${capital(network[0])} is the network that it starts from, named for the players that it learnt from.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

function Histories({ thoughts, game, at, onGo }: Props & { thoughts: Thought[] }): JSX.Element {
  const series = (signal: string) =>
    thoughts.flatMap(({ why, plies }) => {
      const y = why.signals[signal];
      return y === undefined ? [] : [{ x: plies, y, dot: plies === at || plies === at - 1 ? "here" : undefined }];
    });
  const [moods, ratings] = [series("psyche"), series("rating")];
  const [low, high] = [Math.min(...ratings.map(({ y }) => y)), Math.max(...ratings.map(({ y }) => y))];
  const shared = {
    end: Math.max(game.plies.length, 20),
    at,
    onPick: (x: number) => onGo(Math.min(x, game.plies.length - 1)),
  };
  return (
    <>
      {moods.length > 0 && (
        <Trend class="mood" label="Its mood over the game" points={moods} range={[-100, 100]} {...shared}>
          <rect class="zone high" width="100%" height="33.5%" />
          <rect class="zone low" y="66.5%" width="100%" height="33.5%" />
          <text x={6} y={13}>
            overconfident
          </text>
          <text x={6} y="100%" dy={-5}>
            stressed
          </text>
        </Trend>
      )}
      {high - low > 5 && (
        <Trend
          class="mood"
          label="Its rating over the game"
          points={ratings}
          range={[low - (high - low) / 2, high + (high - low) / 2]}
          {...shared}
        >
          <text x={6} y={13}>
            rating, from {low.toFixed()} to {high.toFixed()}
          </text>
        </Trend>
      )}
    </>
  );
}

/** What a bot had in mind at the move on the board, or at its move before that. */
export function Mind({ game, at, onGo }: Props): JSX.Element {
  const color = other(game.human ?? game.plies[at]?.turn ?? "white");
  const thoughts = thoughtsOf(game, color);
  const thought = thoughts.findLast(({ plies }) => plies <= at);
  const ply = thought && game.plies[thought.plies];
  const secret = game.secret && <p class="hint">It shows the reasons for a move only once you have answered it.</p>;
  if (!thought || !ply) {
    return (
      <>
        <Facts seat={game[color]} />
        {secret || <p class="hint">{game.human && game[color].description} Once it has moved, this shows why.</p>}
      </>
    );
  }
  return (
    <>
      {secret}
      <Facts why={thought.why} seat={game[color]} />
      <p class="hint">{aboutRatings(thought.why, game[color])}</p>
      <Histories thoughts={thoughts} game={game} at={at} onGo={onGo} />
      <h2 class="minor">
        Why {game[color].name} played {numbered(ply)}
      </h2>
      <Flow why={thought.why} played={thought.why.san} />
    </>
  );
}
