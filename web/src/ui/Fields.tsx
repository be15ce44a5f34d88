import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { NumberBox } from "./NumberBox";
import { ProblemsAt } from "./Problems";

export interface Labelled {
  label: string;
  hint?: string;
  /** The setting, as the server names it in a problem. */
  path?: string;
  /** Goes at the end of the label's line. */
  extra?: ComponentChildren;
}

interface Control<T> extends Labelled {
  value: T;
  onChange: (value: T) => void;
}

export function Field({
  label,
  hint,
  path,
  extra,
  id,
  children,
}: Labelled & { id?: string; children?: ComponentChildren }): JSX.Element {
  return (
    <div class="field">
      <div class="field-head">
        <label for={id}>{label}</label>
        {extra}
      </div>
      {children}
      {hint && <p class="hint">{hint}</p>}
      <ProblemsAt path={path} />
    </div>
  );
}

export interface Span {
  min: number;
  max: number;
  step?: number;
}

/** A round step that cuts a span into about a hundred. */
function stepFor({ min, max, step }: Span): number {
  return step ?? 10 ** Math.floor(Math.log10((max - min || 1) / 50));
}

export function Slider(props: Control<number> & Span & { poles?: [string, string] | null }): JSX.Element {
  const { label, value, onChange, min, max, poles } = props;
  const id = useId();
  return (
    <Field {...props} id={id}>
      <div class="slider">
        <input
          id={id}
          type="range"
          min={min}
          max={max}
          step={stepFor(props)}
          value={value}
          onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
        />
        <NumberBox
          name={`${label}, as a number`}
          isWhole={stepFor(props) >= 1}
          value={value}
          onChange={(typed) => typed !== undefined && onChange(typed)}
        />
        {poles && (
          <div class="poles">
            <span>{poles[0]}</span>
            <span>{poles[1]}</span>
          </div>
        )}
      </div>
    </Field>
  );
}

export function NumberField(props: Control<number | undefined> & { placeholder?: string }): JSX.Element {
  const id = useId();
  return (
    <Field {...props} id={id}>
      <NumberBox id={id} value={props.value} onChange={props.onChange} placeholder={props.placeholder} />
    </Field>
  );
}

export function TextField(props: Control<string> & { placeholder?: string }): JSX.Element {
  const { value, onChange, placeholder } = props;
  const id = useId();
  return (
    <Field {...props} id={id}>
      <input
        id={id}
        spellcheck={false}
        placeholder={placeholder}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </Field>
  );
}

/** Each with its value and its words. */
export type Options = [string, string][];

export function Select(props: Control<string> & { options: Options }): JSX.Element {
  const { value, onChange, options } = props;
  const id = useId();
  // A file may hold a value that the list lacks, and it must not look like another.
  const all: Options = options.some(([known]) => known === value) ? options : [[value, value], ...options];
  return (
    <Field {...props} id={id}>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {all.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}

/** A list with a button, since the arrow keys alone would choose from a closed list. */
export function Adder({
  label,
  options,
  onAdd,
}: {
  label: string;
  options: Options;
  onAdd: (value: string) => void;
}): JSX.Element {
  const [chosen, setChosen] = useState("");
  const add = () => {
    if (chosen) onAdd(chosen);
    setChosen("");
  };
  return (
    <div class="adder">
      <Select label={label} options={[["", "Choose one…"], ...options]} value={chosen} onChange={setChosen} />
      <button type="button" aria-label={`${label}: add it`} aria-disabled={!chosen} onClick={add}>
        Add
      </button>
    </div>
  );
}

export function Choice({
  label,
  value,
  onChange,
  options,
  path,
  hint,
}: Control<string> & { options: Options }): JSX.Element {
  const name = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="chips">
        {options.map(([option, words]) => (
          <label key={option} class="chip">
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {words}
          </label>
        ))}
      </div>
      {hint && <p class="hint">{hint}</p>}
      <ProblemsAt path={path} />
    </fieldset>
  );
}

export function Toggle({ label, value, onChange, hint, path }: Control<boolean>): JSX.Element {
  return (
    <div class="field">
      <label class="toggle">
        <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
        {label}
      </label>
      {hint && <p class="hint">{hint}</p>}
      <ProblemsAt path={path} exactly />
    </div>
  );
}

export function SearchBox({ label, value, onChange }: Control<string>): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder="Search"
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

interface FileButtonProps {
  label: string;
  accept?: string;
  multiple?: boolean;
  onFile: (file: File) => void;
}

export function FileButton({ label, onFile, ...limits }: FileButtonProps): JSX.Element {
  const choose = (input: HTMLInputElement) => {
    for (const file of input.files ?? []) onFile(file);
    // So that the same file can be chosen again.
    input.value = "";
  };
  return (
    <label class="button">
      {label}
      <input type="file" class="unseen" {...limits} onChange={(event) => choose(event.currentTarget)} />
    </label>
  );
}
