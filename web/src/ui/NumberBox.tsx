import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Alert } from "./Problems";

/** A number, undefined for nothing, or else why it is neither. In a whole number, "1,000" and "1.000" are 1000. */
function numberIn(typed: string, isWhole: boolean): number | undefined | string {
  const text = typed.replace(/\s/g, "").replace("−", "-");
  const isGrouped = /^[+-]?[1-9]\d{0,2}([,.']\d{3})+$/.test(text);
  if (text === "") return undefined;
  if (isGrouped && isWhole) return Number(text.replace(/[,.']/g, ""));
  if (isGrouped && text.includes(",")) return `Write ${text.replaceAll(",", "")} or ${text.replace(",", ".")}.`;
  return /^[+-]?(\d+[,.]?\d*|[,.]\d+)$/.test(text) ? Number(text.replace(",", ".")) : `“${typed}” is not a number.`;
}

interface Props {
  value: number | undefined;
  onChange: (value: number | undefined) => void;
  id?: string;
  name?: string;
  placeholder?: string;
  /** Whether its values have no decimals. */
  isWhole?: boolean;
}

/** Text that is no number stays in the box and makes it invalid, and the value goes back to what it was before. */
export function NumberBox({ value, onChange, id, name, placeholder, isWhole = false }: Props): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const [typing, setTyping] = useState<{ text: string; before?: number; isLeft?: boolean }>();
  const read = typing && numberIn(typing.text, isWhole);
  const objection = typeof read === "string" ? read : "";
  useLayoutEffect(() => box.current?.setCustomValidity(objection), [objection]);
  // Another control has set it.
  useLayoutEffect(() => {
    if (document.activeElement !== box.current) setTyping(undefined);
  }, [value]);
  const type = (text: string) => {
    const [before, number] = [typing ? typing.before : value, numberIn(text, isWhole)];
    setTyping({ text, before });
    onChange(typeof number === "string" ? before : number);
  };
  return (
    <>
      <input
        ref={box}
        class="number"
        id={id}
        aria-label={name}
        aria-invalid={Boolean(objection)}
        placeholder={placeholder}
        value={typing?.text ?? value ?? ""}
        onInput={(event) => type(event.currentTarget.value)}
        onBlur={() => setTyping(typing && objection ? { ...typing, isLeft: true } : undefined)}
      />
      {typing?.isLeft && <Alert>{objection}</Alert>}
    </>
  );
}
