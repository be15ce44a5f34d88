import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Editor, Settings } from "./editor";
import type { Mistake } from "./mistakes";

export function Code({ mistakes, ...settings }: Settings & { mistakes: Mistake[] }): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<Editor>();
  const latest = useRef(settings);
  latest.current = settings;

  useEffect(() => {
    const opening = import("./editor").then(({ open }) => {
      const onChange = (text: string) => latest.current.onChange(text);
      return element.current ? open(element.current, { ...latest.current, onChange }) : undefined;
    });
    opening.then(setEditor);
    return () => void opening.then((opened) => opened?.close());
  }, []);
  // The text also changes from outside, as with Undo.
  useLayoutEffect(() => editor?.show(settings.text), [editor, settings.text]);
  const marks = JSON.stringify(mistakes);
  useEffect(() => editor?.mark(JSON.parse(marks)), [editor, marks]);

  return <div class="code" ref={element} />;
}
