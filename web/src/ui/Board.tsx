import { Chessground } from "@lichess-org/chessground";
import type { Api } from "@lichess-org/chessground/api";
import type { DrawShape } from "@lichess-org/chessground/draw";
import { read } from "@lichess-org/chessground/fen";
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
  /** The squares of the premove to show, and who keeps it. */
  premove?: string;
  onPremove?: (squares?: string) => void;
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

/** Each way to drag a piece, with the legal move that it makes. A king may also castle by landing on its rook. */
function drags(fen: string, legal: string[]): Map<string, string> {
  const [pieces, found] = [read(fen), new Map<string, string>()];
  for (const uci of legal) {
    const [from, to] = squares(uci);
    const corner = pieces.get(from)?.role === "king" && from[0] === "e" && { c: "a", g: "h" }[to[0] ?? ""];
    if (corner && pieces.get(to) === undefined) found.set(from + corner + to[1], uci);
    if (uci.length === 4 || uci.endsWith("q")) found.set(from + to, uci);
  }
  return found;
}

/** The legal move that a drag makes, if there is one. A pawn becomes a queen. */
export function dragged(fen: string, legal: string[], drag: string): string | undefined {
  return drags(fen, legal).get(drag);
}

function destinations(fen: string, legal: string[]): Map<Key, Key[]> {
  const found = new Map<Key, Key[]>();
  for (const [from, to] of [...drags(fen, legal).keys()].map(squares))
    found.set(from, [...(found.get(from) ?? []), to]);
  return found;
}

export function Board({
  ply,
  orientation,
  mover,
  legal = [],
  premove,
  onPremove,
  onMove,
  drawing,
}: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const ground = useRef<Api | null>(null);
  const [promoting, setPromoting] = useState<string>();
  const [settled, setSettled] = useState(0);
  const play = (uci?: string) => {
    setPromoting(undefined);
    Promise.resolve(uci && onMove?.(uci)).finally(() => setSettled((count) => count + 1));
  };
  const dropped = (drag: string) => {
    const uci = dragged(ply.fen, legal, drag);
    if (uci?.length === 5) setPromoting(drag);
    else play(uci);
  };
  const latest = useRef({ dropped, onPremove });
  latest.current = { dropped, onPremove };

  useLayoutEffect(() => {
    if (!element.current) return;
    const api = Chessground(element.current, {
      // Chessground rounds its size down, and the evaluation bar has to match.
      addDimensionsCssVarsTo: element.current.closest<HTMLElement>(".with-bar") ?? undefined,
      animation: { enabled: !matchMedia("(prefers-reduced-motion: reduce)").matches },
      movable: { free: false, events: { after: (from, to) => latest.current.dropped(from + to) } },
      premovable: {
        events: { set: (from, to) => latest.current.onPremove?.(from + to), unset: () => latest.current.onPremove?.() },
      },
    });
    ground.current = api;
    // A notice above the board moves it without any resize, and chessground would keep its old place.
    const forget = () => api.state.dom.bounds.clear();
    const wrapper = element.current;
    wrapper.addEventListener("pointerdown", forget, { capture: true });
    return () => api.destroy();
  }, []);

  const moves = legal.join(" ");
  // The game may have ended or moved on while the choice was open.
  useLayoutEffect(() => setPromoting(undefined), [ply.fen, moves]);

  useLayoutEffect(() => {
    if (!ground.current) return;
    // Not through `cancelPremove`, which would report it as the player's wish.
    ground.current.state.premovable.current = premove ? squares(premove) : undefined;
    ground.current.state.dom.redraw();
  }, [premove]);

  // `settled` puts a refused move back.
  useLayoutEffect(() => {
    ground.current?.set({
      fen: ply.fen,
      orientation,
      turnColor: ply.turn,
      check: ply.check,
      lastMove: ply.uci ? squares(ply.uci) : undefined,
      movable: { color: mover ?? undefined, dests: destinations(ply.fen, legal) },
    });
  }, [ply.fen, ply.turn, ply.check, ply.uci, orientation, mover, moves, settled]);

  useLayoutEffect(() => {
    ground.current?.set({
      drawable: { autoShapes: drawing?.shapes ?? [] },
      highlight: { custom: drawing?.shaded ?? new Map() },
    });
  }, [drawing]);

  return (
    <div class="board">
      <div ref={element} role="img" aria-label={`Chessboard. ${capital(ply.turn)} to move. ${ply.fen}`} />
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
