import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card, Color, GameState, Order } from "../answers";
import { send } from "../api";
import { go, useAttempt, useStored } from "../hooks";
import { Dialog } from "../ui/Dialog";
import { Choice, type Options, Slider, TextField, Toggle } from "../ui/Fields";
import { Portrait } from "../ui/Portrait";
import { Problems, Trouble } from "../ui/Problems";
import { capital, other } from "../words";

const CONTROLS = ["untimed", "1+0", "3+2", "5+3", "10+0", "15+10"];
const COLORS: Options = [
  ["white", "White"],
  ["black", "Black"],
  ["random", "Random"],
];

/** The server fills in whatever is left out. */
type NewOrder = { [Key in keyof Order]?: Key extends "bot" | "against" ? unknown : Order[Key] };

export async function start(order: NewOrder): Promise<void> {
  go("game", (await send<GameState>("games", order)).id);
}

/** A player who has muted one bot starts the next game so too. */
export function useVoiceHabit(): ReturnType<typeof useStored<{ mute: boolean }>> {
  return useStored<{ mute: boolean }>("voice", { mute: false });
}

export function TimeControl({ value, onChange }: { value: string; onChange: (time: string) => void }): JSX.Element {
  const [isCustom, setCustom] = useState(!CONTROLS.includes(value));
  const choose = (choice: string) => {
    setCustom(choice === "other");
    if (choice !== "other") onChange(choice);
  };
  const options: Options = [...CONTROLS, "other"].map((control) => [control, capital(control)]);
  const hint = "Minutes, then seconds: 5+3 adds an increment, 5d3 is a delay and 5b3 a Bronstein delay.";
  return (
    <>
      <Choice label="Time control" options={options} value={isCustom ? "other" : value} onChange={choose} />
      {isCustom && (
        <TextField label="Your own time control" path="time" hint={hint} value={value} onChange={onChange} />
      )}
    </>
  );
}

const CHESS960 = "chess960";

interface StartProps {
  value: string;
  onChange: (fen: string) => void;
  /** The bot's own terms. */
  terms?: Card["game"];
}

export function StartingPosition({ value, onChange, terms }: StartProps): JSX.Element {
  const odds = terms?.odds?.length
    ? `It plays without its ${terms.odds.join(" and ").replaceAll("s-", "'s ")}.`
    : undefined;
  return (
    <>
      <TextField
        label="Starting position"
        path="fen"
        placeholder={`${terms?.start || odds ? "Its own" : "The usual one"}, or paste a FEN`}
        hint={value ? undefined : odds}
        value={value}
        onChange={onChange}
      />
      <Toggle label="Chess960" value={value === CHESS960} onChange={(isOn) => onChange(isOn ? CHESS960 : "")} />
    </>
  );
}

interface Props {
  /** Its name, or a whole bot that is not saved. */
  bot: string | object;
  card: Pick<Card, "name" | "description" | "rating" | "game"> & Partial<Pick<Card, "biography" | "portrait">>;
  onClose: () => void;
}

export function Setup({ bot, card, onClose }: Props): JSX.Element {
  const [habit, setHabit] = useStored("setup", { color: "white", time: "untimed", adaptive: false, hurry: false });
  const own = card.game?.color;
  const [color, setColor] = useState(own ? (own === "random" ? own : other(own)) : habit.color);
  const [time, setTime] = useState(card.game?.time ?? habit.time);
  const [rating, setRating] = useState(card.rating);
  const [fen, setFen] = useState("");
  const [{ mute }] = useVoiceHabit();
  const { run, failure, isBusy } = useAttempt();
  const submit = (event: Event) => {
    event.preventDefault();
    const order = { bot, color: color as Color, time, fen, mute, adaptive: habit.adaptive, hurry: habit.hurry };
    // A bot's own terms do not become the player's habit.
    const kept = { color: own ? habit.color : color, time: card.game?.time ? habit.time : time };
    run(() => start({ ...order, rating: rating === card.rating ? null : rating }).then(() => setHabit(kept)));
  };
  return (
    <Dialog title={`Play ${card.name}`} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <Problems.Provider value={failure?.problems ?? []}>
          <div class="introduction">
            <Portrait bot={card} />
            <p class="hint">{card.biography ?? card.description}</p>
          </div>
          <Choice label="Your colour" options={COLORS} value={color} onChange={setColor} />
          <Slider label="Its rating" path="rating" min={200} max={3600} step={10} value={rating} onChange={setRating} />
          <TimeControl value={time} onChange={setTime} />
          <StartingPosition value={fen} onChange={setFen} terms={card.game} />
          {typeof bot === "string" && (
            <Toggle
              label="Adapt its rating to my results"
              value={habit.adaptive}
              onChange={(adaptive) => setHabit({ adaptive })}
            />
          )}
          <Toggle label="Skip its pauses for thought" value={habit.hurry} onChange={(hurry) => setHabit({ hurry })} />
        </Problems.Provider>
        <Trouble failure={failure} except={["rating", "time", "fen"]} />
        <div class="row end">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class="primary" disabled={isBusy}>
            Start the game
          </button>
        </div>
      </form>
    </Dialog>
  );
}
