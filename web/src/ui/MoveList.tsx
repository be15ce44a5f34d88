import { Fragment, type JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Grade, Ply } from "../answers";
import { clamp } from "../words";

const GLYPHS: Partial<Record<Grade, string>> = { inaccuracy: "?!", mistake: "?", miss: "?", blunder: "??" };

interface Props {
  plies: Ply[];
  /** How many plies the board shows. */
  at: number;
  onGo: (plies: number) => void;
  gradeOf?: (plies: number) => Grade | undefined;
  onFlip: () => void;
}

export function numbered(ply: Ply): string {
  return `${ply.number}${ply.turn === "black" ? "." : "…"} ${ply.san}`;
}

/** The arrow keys step through it from anywhere that has no other use for them. */
export function MoveList({ plies, at, onGo, gradeOf, onFlip }: Props): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  const last = plies.length - 1;
  const go = (to: number) => onGo(clamp(to, 0, last));
  useEffect(() => {
    const step = (event: KeyboardEvent) => {
      const to = { ArrowLeft: at - 1, ArrowRight: at + 1 }[event.key];
      const isTaken = event.target instanceof Element && event.target.closest("input, select, textarea, dialog");
      if (to !== undefined && !isTaken && !event.defaultPrevented && !event.altKey) go(to);
    };
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  });
  useEffect(() => {
    // scrollIntoView would move the whole page on a phone.
    const current = list.current?.querySelectorAll("button")[at - 1];
    list.current?.scrollTo({ top: (current?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [at]);

  const steps: [string, string, number][] = [
    ["First position", "«", 0],
    ["Previous move", "‹", at - 1],
    ["Next move", "›", at + 1],
    ["Last move", "»", last],
  ];
  return (
    <section aria-label="Moves">
      <div class="moves" ref={list}>
        {last === 0 && <p class="hint">No moves yet.</p>}
        {plies.slice(1).map((ply, index) => {
          const grade = gradeOf?.(index + 1);
          return (
            <Fragment key={ply.fen}>
              {(ply.turn === "black" || index === 0) && <span>{ply.number}</span>}
              <button
                type="button"
                tabIndex={-1}
                class={`${ply.turn === "black" ? "" : "by-black"} ${grade ?? ""}`}
                title={grade}
                aria-current={index + 1 === at}
                onClick={() => go(index + 1)}
              >
                {ply.san}
                {grade && GLYPHS[grade]}
              </button>
            </Fragment>
          );
        })}
      </div>
      <div class="row fill">
        {steps.map(([name, sign, to]) => (
          <button key={name} type="button" class="quiet step" aria-label={name} onClick={() => go(to)}>
            {sign}
          </button>
        ))}
        <button type="button" class="quiet" onClick={onFlip}>
          Flip
        </button>
      </div>
    </section>
  );
}
