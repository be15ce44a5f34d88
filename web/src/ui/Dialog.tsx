import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** The browser's own modal, which traps the focus and closes on Escape. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => {
      if (opener instanceof HTMLElement) setTimeout(() => opener.focus({ preventScroll: true }));
    };
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

/** What to ask before something that is hard to undo. */
export interface Question {
  title: string;
  action: string;
  body: string;
  act: () => Promise<unknown>;
}

/** A way to ask a question, and the dialog to put on the page. `run` carries out what is confirmed. */
export function useQuestion(
  run: (act: Question["act"]) => unknown,
): [(question: Question) => void, JSX.Element | undefined] {
  const [question, setQuestion] = useState<Question>();
  const dialog = question && (
    <Confirm
      title={question.title}
      action={question.action}
      onClose={() => setQuestion(undefined)}
      onConfirm={() => run(question.act)}
    >
      {question.body}
    </Confirm>
  );
  return [setQuestion, dialog];
}

function Confirm({
  title,
  action,
  onConfirm,
  onClose,
  children,
}: Props & { action: string; onConfirm: () => void }): JSX.Element {
  const confirm = () => {
    onClose();
    onConfirm();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div class="row end">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary" onClick={confirm}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
