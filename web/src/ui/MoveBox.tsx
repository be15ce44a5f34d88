import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Attempt } from "../hooks";

interface Props {
  attempt: Attempt;
  onMove: (move: string) => Promise<unknown>;
}

/** For the keyboard, and for anyone who would rather type. */
export function MoveBox({ attempt, onMove }: Props): JSX.Element {
  const [text, setText] = useState("");
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.trim()) attempt.run(() => onMove(text).then(() => setText("")));
  };
  return (
    <form onSubmit={submit}>
      <input
        aria-label="Type a move"
        placeholder="Type a move, such as Nf3"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
    </form>
  );
}
