import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import type { Key } from "@lichess-org/chessground/types";
import { h, type JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Color, Ply } from "../answers";
import { capital } from "../words";
import { Dialog } from "./Dialog";

const PROMOTIONS = { q: "queen", r: "rook", b: "bishop", n: "knight" };

export interface Drawing {
  shapes: DrawShape[];
  /** A class for each square that is shaded. */
  shaded?: Map<Key, string>;
}

interface Props {
  ply: Ply;
  orientation: Color;
  /** Whose pieces can be picked up. Out of turn, that sets a premove. */
  mover?: Color | null;
  /** How many plies have been played. */
  count?: number;
  /** In UCI, from the server. */
  legal?: string[];
  /** The board shows `ply` again once this has settled, so a move that is refused goes back. */
  onMove?: (uci: string) => Promise<unknown>;
  drawing?: Drawing;
}

function squares(uci: string): [Key, Key] {
  return [uci.slice(0, 2) as Key, uci.slice(2, 4) as Key];
}

export function arrow(uci: string, brush: string, lineWidth = 10): DrawShape {
  const [orig, dest] = squares(uci);
  return { orig, dest, brush, modifiers: { lineWidth } };
}

function destinations(legal: string[]): Map<Key, Key[]> {
  const found = new Map<Key, Key[]>();
  for (const [from, to] of legal.map(squares)) found.set(from, [...(found.get(from) ?? []), to]);
  return found;
}

export function Board({ ply, orientation, mover, legal = [], count = 0, onMove, drawing }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api | null>(null);
  const [promoting, setPromoting] = useState<string>();
  const [settled, setSettled] = useState(0);
  const play = (uci?: string) => {
    setPromoting(undefined);
    Promise.resolve(uci && onMove?.(uci)).finally(() => setSettled((count) => count + 1));
  };
  const dropped = useRef((_uci: string, _isPremove: boolean) => {});
  dropped.current = (uci, isPremove) => {
    if (!legal.includes(`${uci}q`)) play(uci);
    else if (isPremove) play(`${uci}q`);
    else setPromoting(uci);
  };

  useLayoutEffect(() => {
    if (!element.current) return;
    const api = Chessground(element.current, {
      // Chessground rounds its size down, and the evaluation bar has to match.
      addDimensionsCssVarsTo: element.current.closest<HTMLElement>(".with-bar") ?? undefined,
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
      movable: { free: false, events: { after: (from, to, { premove }) => dropped.current(from + to, premove) } },
    });
    ground.current = api;
    // A notice above the board moves it without any resize, and chessground would keep its old place.
    const forget = () => api.state.dom.bounds.clear();
    const wrapper = element.current;
    wrapper.addEventListener("pointerdown", forget, { capture: true });
    return () => api.destroy();
  }, []);

  const shown = useRef(count);
  const moves = legal.join(" ");
  // `settled` puts a refused move back.
  useLayoutEffect(() => {
    ground.current?.set({
      fen: ply.fen,
      orientation,
      turnColor: ply.turn,
      check: ply.check,
      lastMove: ply.uci ? squares(ply.uci) : undefined,
      movable: { color: mover ?? undefined, dests: destinations(moves ? moves.split(" ") : []) },
    });
    // After a takeback it is the same side's turn again, in a position that the premove was not meant for.
    const wentBack = count < shown.current;
    shown.current = count;
    if (!mover || wentBack) ground.current?.cancelPremove();
    else if (moves) ground.current?.playPremove();
  }, [ply.fen, ply.turn, ply.check, ply.uci, orientation, mover, moves, settled, count]);

  useLayoutEffect(() => {
    ground.current?.set({
      drawable: { autoShapes: drawing?.shapes ?? [] },
      highlight: { custom: drawing?.shaded ?? new Map() },
    });
  }, [drawing]);

  return (
    <div class="board" role="img" aria-label={`Chessboard. ${capital(ply.turn)} to move. ${ply.fen}`}>
      <div ref={element} />
      {promoting && (
        <Dialog title="Promote to" onClose={() => play()}>
          <div class="promotion cg-wrap">
            {Object.entries(PROMOTIONS).map(([letter, role]) => (
              <button key={role} type="button" aria-label={capital(role)} onClick={() => play(promoting + letter)}>
                {h("piece", { class: `${role} ${ply.turn}` })}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </div>
  );
}
