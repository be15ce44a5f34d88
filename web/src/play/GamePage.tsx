import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Ply } from "../answers";
import { link, useAttempt, useStored } from "../hooks";
import { Board, dragged } from "../ui/Board";
import { EvalBar } from "../ui/EvalBar";
import { Toggle } from "../ui/Fields";
import { MoveList, numbered, Stepper } from "../ui/MoveList";
import { Notices, Trouble } from "../ui/Problems";
import { Tabs } from "../ui/Tabs";
import { other } from "../words";
import { Controls } from "./Controls";
import { EnginePanel, VisionPanel } from "./HelpPanel";
import { DEFAULT_HELP, type Judgement, useJudgement, useVision } from "./help";
import { Mind } from "./Mind";
import { SeatBar } from "./SeatBar";
import { useVoiceHabit } from "./Setup";
import { useSounds } from "./sound";
import { type Command, type LiveGame, useGame } from "./useGame";

const [MIND, VISION, ENGINE] = ["Its mind", "Board vision", "Engine"];

/** Of the last move of each side, since a bot may answer before the person's own label is read. */
function Labels({ plies, at, judgement }: { plies: Ply[]; at: number; judgement: Judgement }): JSX.Element {
  return (
    <>
      {[at - 1, at].map((count) => {
        const [ply, label] = [plies[count], judgement.labelAt(count)];
        return (
          ply &&
          label && (
            <p key={count} class="label">
              {numbered(ply)}: <strong class={label.grade}>{label.grade}</strong>{" "}
              <span class="hint">({label.rule})</span>
              {label.better && `; ${label.better} was best`}
            </p>
          )
        );
      })}
    </>
  );
}

/** A premove waits for the person's turn, whichever position they are looking at meanwhile. */
function usePremove(
  { plies, legal, outcome }: LiveGame,
  move: (uci: string) => void,
): [string | undefined, (drag?: string) => void] {
  const [premove, setPremove] = useState<string>();
  const seen = useRef(plies.length);
  useEffect(() => {
    // After a takeback it is the person's turn again, in a position that the premove was not meant for.
    const isVoid = plies.length < seen.current || outcome;
    seen.current = plies.length;
    if (!premove || (legal.length === 0 && !isVoid)) return;
    setPremove(undefined);
    const uci = !isVoid && dragged(plies.at(-1)?.fen ?? "", legal, premove);
    if (uci) move(uci);
  }, [premove, plies.length, legal.length, outcome]);
  return [premove, setPremove];
}

function Table({ game, command }: { game: LiveGame; command: Command }): JSX.Element {
  const [help, setHelp] = useStored("help", DEFAULT_HELP);
  const [{ tab }, setView] = useStored("game", { tab: MIND });
  const [earlier, setEarlier] = useState<number>();
  const [isFlipped, setFlipped] = useState(false);
  const attempt = useAttempt();
  const { plies, human } = game;
  const last = plies.length - 1;
  const at = Math.min(earlier ?? last, last);
  const ply = plies[at] as Ply;
  const go = (to: number) => setEarlier(to < last ? to : undefined);
  const home = human ?? "white";
  const orientation = isFlipped ? other(home) : home;
  const [vision, judgement] = [useVision(ply, human ?? orientation, help), useJudgement(plies, at, help)];
  useSounds(game, help.sounds);
  const act: Command = (name, details) =>
    command(name, details).then(() => (name === "pace" ? undefined : setEarlier(undefined)));
  const [, setVoice] = useVoiceHabit();
  const mute = (muted: boolean) => {
    setVoice({ mute: muted });
    attempt.run(() => command("mute", { muted }));
  };
  const move = (uci: string) => attempt.run(() => act("move", { move: uci, ply: last }));
  const [premove, setPremove] = usePremove(game, move);
  const mayMove = at === last && !game.outcome && !game.read_only;

  return (
    <div class={help.expert ? "table" : "table helped"}>
      <div>
        <SeatBar game={game} color={other(orientation)} />
        <div class="with-bar">
          {help.bar && !help.expert && (
            <EvalBar value={judgement.latest?.eval} chance={judgement.latest?.chance} orientation={orientation} />
          )}
          <Board
            ply={ply}
            orientation={orientation}
            mover={mayMove ? human : null}
            legal={mayMove ? game.legal : []}
            premove={mayMove ? premove : undefined}
            onPremove={mayMove ? setPremove : undefined}
            onMove={move}
            drawing={vision.drawing}
          />
        </div>
        <SeatBar game={game} color={orientation} />
      </div>
      <div class="card stack">
        <Controls game={game} command={act} attempt={attempt} />
        <div>
          <MoveList plies={plies} at={at} onGo={go} gradeOf={(count) => judgement.labelAt(count)?.grade} />
          <Stepper plies={plies} at={at} onGo={go} onFlip={() => setFlipped(!isFlipped)} />
        </div>
        <Labels plies={plies} at={at} judgement={judgement} />
        <Notices notices={game.notices} />
        <div class="row">
          <Toggle label="Expert mode: no help" value={help.expert} onChange={(expert) => setHelp({ expert })} />
          <Toggle label="Sounds" value={help.sounds} onChange={(sounds) => setHelp({ sounds })} />
          {(game.white.has_voice || game.black.has_voice) && !game.read_only && (
            <Toggle label="Mute its voice" value={game.muted} onChange={mute} />
          )}
        </div>
      </div>
      {!help.expert && (
        <div class="card aside">
          <Tabs label="Help" tabs={[MIND, VISION, ENGINE]} current={tab} onChange={(tab) => setView({ tab })}>
            {tab === MIND && <Mind game={game} at={at} onGo={go} />}
            {tab === VISION && <VisionPanel help={help} onChange={setHelp} marks={vision.marks} />}
            {tab === ENGINE && <EnginePanel help={help} onChange={setHelp} judgement={judgement} />}
          </Tabs>
        </div>
      )}
    </div>
  );
}

export function GamePage({ id }: { id: string }): JSX.Element {
  const { game, failure, command } = useGame(id);
  return (
    <div class="stack">
      <Trouble failure={failure} />
      {game ? <Table game={game} command={command} /> : failure && <a href={link("games")}>See your games</a>}
    </div>
  );
}
