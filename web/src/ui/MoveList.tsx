import { Fragment, type JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Grade, Ply } from "../answers";
import { clamp } from "../words";

/** A grade, or "rare" for a best move that few people find. */
export type Verdict = Grade | "rare";

const GLYPHS: Partial<Record<Verdict, string>> = {
  rare: "!",
  inaccuracy: "?!",
  mistake: "?",
  miss: "?",
  blunder: "??",
};

interface Props {
  plies: Ply[];
  /** How many plies the board shows. */
  at: number;
  onGo: (plies: number) => void;
}

export function numbered(ply: Ply): string {
  return `${ply.number}${ply.turn === "black" ? "." : "…"} ${ply.san}`;
}

/** The arrow keys step too, from anywhere that has no other use for them. */
export function Stepper({ plies, at, onGo, onFlip }: Props & { onFlip: () => void }): JSX.Element {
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
  const steps: [string, string, number][] = [
    ["First position", "«", 0],
    ["Previous move", "‹", at - 1],
    ["Next move", "›", at + 1],
    ["Last move", "»", last],
  ];
  return (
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
  );
}

export function MoveList({
  plies,
  at,
  onGo,
  gradeOf,
}: Props & { gradeOf: (plies: number) => Verdict | undefined }): JSX.Element {
  const list = useRef<HTMLElement>(null);
  useEffect(() => {
    // scrollIntoView would move the whole page on a phone.
    const current = list.current?.querySelectorAll("button")[at - 1];
    list.current?.scrollTo({ top: (current?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [at]);
  return (
    <section class="moves" aria-label="Moves" ref={list}>
      {plies.length === 1 && <p class="hint">No moves yet.</p>}
      {plies.slice(1).map((ply, index) => {
        const grade = gradeOf(index + 1);
        return (
          <Fragment key={ply.fen}>
            {(ply.turn === "black" || index === 0) && <span>{ply.number}</span>}
            <button
              type="button"
              tabIndex={index + 1 === Math.max(at, 1) ? 0 : -1}
              class={`${ply.turn === "black" ? "" : "by-black"} ${grade ?? ""}`}
              title={grade}
              aria-current={index + 1 === at}
              onClick={() => onGo(index + 1)}
            >
              {ply.san}
              {grade && GLYPHS[grade]}
            </button>
          </Fragment>
        );
      })}
    </section>
  );
}
