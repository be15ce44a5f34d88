import type { ComponentChildren, JSX } from "preact";
import { NumberField, Slider, Toggle } from "../ui/Fields";
import { titled } from "../words";
import { Amount } from "./Amount";
import { isCurve, type Path, spelt, useDraft } from "./draft";
import type { Setting } from "./types";

interface Props {
  path: Path;
  /** Its name among the definitions of the bot file's schema. */
  definition: string;
  children?: ComponentChildren;
}

/** A control for each number of a section, with the range, default and words that the schema gives it. */
export function Numbers({ path, definition, children }: Props): JSX.Element {
  const { catalogue, get, set } = useDraft();
  const properties = Object.entries(catalogue.schema.$defs[definition]?.properties ?? {});
  return (
    <div class="columns">
      {properties.map(([key, property]) => {
        const { minimum: min, maximum: max, default: otherwise } = property.anyOf?.[0] ?? property;
        if (min === undefined || max === undefined) return null;
        const [own, words] = [[...path, key], { label: titled(key), hint: property.description }];
        const value = get<Setting>(own);
        if (isCurve(value)) return <Amount key={key} {...words} path={own} min={min} max={max} otherwise={min} />;
        const shared = { ...words, path: spelt(own), onChange: (to?: number) => set(own, to) };
        const number = typeof value === "number" ? value : undefined;
        return otherwise !== undefined && max <= 100 ? (
          <Slider key={key} {...shared} min={min} max={max} value={number ?? otherwise} />
        ) : (
          <NumberField key={key} {...shared} placeholder={String(otherwise ?? "")} value={number} />
        );
      })}
      {children}
    </div>
  );
}

/** A section that acts only if the file has it. */
export function Section({ label, ...props }: Props & { label: string }): JSX.Element {
  const { get, toggle } = useDraft();
  const isOn = get(props.path) !== undefined;
  return (
    <>
      <Toggle label={label} path={spelt(props.path)} value={isOn} onChange={(to) => toggle(props.path, to, {})} />
      {isOn && (
        <div class="inset">
          <Numbers {...props} />
        </div>
      )}
    </>
  );
}
