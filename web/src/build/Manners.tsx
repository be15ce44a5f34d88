import type { JSX } from "preact";
import type { Odds } from "../answers";
import { type Options, Select, TextField, Toggle } from "../ui/Fields";
import { titled } from "../words";
import { useDraft, useSignals } from "./draft";
import { Numbers, Section } from "./Section";

const COLORS: Options = [
  ["", "Either"],
  ["white", "White"],
  ["black", "Black"],
  ["random", "Random"],
];

const ODDS: Odds[] = [
  "queen",
  "queens-rook",
  "kings-rook",
  "queens-knight",
  "kings-knight",
  "queens-bishop",
  "kings-bishop",
  "f-pawn",
];

export function Manners(): JSX.Element {
  const { get, set } = useDraft();
  const signals = useSignals();
  const odds = get<string[]>(["game", "odds"])?.join(", ") ?? "";
  const text = (...path: string[]) => ({
    path: path.join("."),
    value: get<string>(path) ?? "",
    onChange: (to: string) => set(path, to || undefined),
  });
  return (
    <>
      <h2>Draws and resigning</h2>
      <Section label="It accepts draws" path={["draws", "accept"]} definition="Accept" />
      <Section label="It offers draws" path={["draws", "offer"]} definition="Offer" />
      <Section label="It plays for stalemate when it is lost" path={["draws", "swindle"]} definition="Swindle" />
      <Section label="It resigns lost games" path={["draws", "resign"]} definition="Resign" />
      <Toggle
        label="It misjudges such positions as a player of its rating would"
        value={get(["draws", "blur"]) !== false}
        onChange={(isOn) => set(["draws", "blur"], isOn && undefined)}
      />
      <h2>Mood</h2>
      <Section label="Its mood lasts from game to game" path={["mood"]} definition="Mood">
        <Select
          label="It also follows"
          options={[["", "Nothing but results"], ...signals]}
          {...text("mood", "follows")}
        />
      </Section>
      <h2>Its terms</h2>
      <Numbers path={["game"]} definition="Game">
        <TextField label="Its usual time control" placeholder="untimed, or 5+3" {...text("game", "time")} />
        <Select label="Its usual colour" options={COLORS} {...text("game", "color")} />
        <TextField label="Its own start" placeholder="The usual one, a FEN, or chess960" {...text("game", "start")} />
        <Select
          label="It plays without"
          options={[
            ["", "Nothing"],
            ...[...new Set([...ODDS, odds])].filter(Boolean).map((it): [string, string] => [it, titled(it)]),
          ]}
          path="game.odds"
          value={odds}
          onChange={(to) => set(["game", "odds"], to ? to.split(", ") : undefined)}
        />
        <Toggle
          label="It may lose on time"
          value={Boolean(get(["game", "may-flag"]))}
          onChange={(isOn) => set(["game", "may-flag"], isOn || undefined)}
        />
      </Numbers>
    </>
  );
}
