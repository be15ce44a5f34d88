import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card, Color } from "../answers";
import { useAttempt, useStored } from "../hooks";
import { Select } from "../ui/Fields";
import { Portrait } from "../ui/Portrait";
import { Problems, Trouble } from "../ui/Problems";
import { capital } from "../words";
import { botOptions, useBots } from "./bots";
import { StartingPosition, start, TimeControl } from "./Setup";
import { Unfinished } from "./Unfinished";

export function Watch(): JSX.Element {
  const listed = useBots();
  const [pair, setPair] = useStored("watch", { white: "", black: "", time: "untimed" });
  const [fen, setFen] = useState("");
  const { run, failure, isBusy } = useAttempt();
  const bots = listed.value?.bots ?? [];
  const personalities = bots.filter((bot) => bot.family === "Personalities");
  const seated = (color: Color): Card | undefined =>
    bots.find((bot) => bot.id === pair[color]) ?? personalities[color === "white" ? 0 : 1];
  const submit = (event: Event) => {
    event.preventDefault();
    run(() =>
      start({ bot: seated("white")?.id ?? "", against: { bot: seated("black")?.id ?? "" }, time: pair.time, fen }),
    );
  };
  return (
    <form class="stack loose narrow" onSubmit={submit}>
      <h1>Watch two bots play</h1>
      <Trouble failure={listed.failure} />
      <Unfinished most={10} areWatched />
      <div class="columns">
        {(["white", "black"] as const).map((color) => (
          <div key={color} class="card stack">
            <Select
              label={capital(color)}
              options={botOptions(bots)}
              value={seated(color)?.id ?? ""}
              onChange={(id) => setPair({ [color]: id })}
            />
            <div class="bot">
              <Portrait bot={seated(color) ?? { name: "" }} />
              <p>{seated(color)?.description}</p>
            </div>
          </div>
        ))}
      </div>
      <div class="card stack">
        <Problems.Provider value={failure?.problems ?? []}>
          <TimeControl value={pair.time} onChange={(time) => setPair({ time })} />
          <StartingPosition value={fen} onChange={setFen} />
        </Problems.Provider>
        <Trouble failure={failure} except={["time", "fen"]} />
        <div class="row end">
          <button type="submit" class="primary" disabled={isBusy || !listed.value}>
            Start the game
          </button>
        </div>
      </div>
    </form>
  );
}
