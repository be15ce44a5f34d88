import type { JSX } from "preact";
import type { Card } from "../answers";
import { Radar, SPOKES } from "../ui/Radar";
import { capital } from "../words";
import { Amount } from "./Amount";
import { useDraft } from "./draft";
import { Preset } from "./Preset";
import { Steps } from "./Racks";
import { DEFAULT_STRENGTH, isStyle, stepPath, strengthOf, withOwnStrength, withSetting, withStrength } from "./steps";
import type { Plugin, Setting } from "./types";
import { Window } from "./Window";

const PIECES = ["pawn", "knight", "bishop", "rook", "queen", "king"];

function hasOwnSlider(name: string): boolean {
  return name in SPOKES || PIECES.some((piece) => name === `prefer-${piece}`);
}

function Strength({ name, label }: { name: string; label: string }): JSX.Element | null {
  const { bot, catalogue, change, plugin } = useDraft();
  const own = plugin(name);
  if (!own) return null;
  const path = stepPath(bot, own);
  const set = (value: Setting) => change((bot) => withOwnStrength(bot, catalogue, own, value));
  return (
    <Amount
      label={label}
      path={path && [...path, "strength"]}
      min={-5}
      max={5}
      step={0.5}
      otherwise={path ? DEFAULT_STRENGTH : 0}
      poles={own.poles}
      onChange={set}
    />
  );
}

function Variety(): JSX.Element | null {
  const { bot, catalogue, change, plugin } = useDraft();
  const own = plugin("temperature");
  const param = own?.params[0];
  if (!own || !param) return null;
  const [path, key] = [stepPath(bot, own), ["with", param.name]];
  const set = (value: Setting) => change((bot) => withSetting(bot, catalogue, own, key, value));
  return (
    <Amount
      label="Temperature"
      hint={`${param.summary}.`}
      path={path && [...path, ...key]}
      min={0}
      max={4}
      step={0.05}
      otherwise={1}
      presets={param.type === "number" ? param.presets : undefined}
      onChange={set}
    />
  );
}

export function Personality({ presets }: { presets: Card[] }): JSX.Element {
  const { bot, catalogue, change, plugin } = useDraft();
  const spokes = Object.keys(SPOKES).flatMap((name) => plugin(name) ?? []);
  const strengths = Object.fromEntries(spokes.map((spoke) => [spoke.name, strengthOf(bot, spoke)]));
  const drag = (name: string, strength: number) => {
    const spoke = plugin(name);
    if (spoke) change((bot) => withStrength(bot, catalogue, spoke, strength));
  };
  const isCustom = (it: Plugin | undefined) => isStyle(it) && !hasOwnSlider(it?.name ?? "");
  return (
    <>
      <Preset presets={presets} />
      <Radar strengths={strengths} onChange={drag} />
      <div class="columns">
        {Object.entries(SPOKES).map(([name, label]) => (
          <Strength key={name} name={name} label={label} />
        ))}
      </div>
      <h2>Favourite pieces</h2>
      <div class="columns">
        {PIECES.map((piece) => (
          <Strength key={piece} name={`prefer-${piece}`} label={capital(piece)} />
        ))}
      </div>
      <h2>Custom controls</h2>
      <p class="hint">A taste for one feature of the board, at all times or only in some.</p>
      <Steps rack="pipeline" only={({ use }) => isCustom(plugin(use))} adding={["Add a control", isCustom]} />
      <h2>Variety</h2>
      <Variety />
      <Window />
    </>
  );
}
