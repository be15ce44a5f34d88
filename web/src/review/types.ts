import type { Grade, Ply, Score } from "../types";

export interface PlayerReview {
  name: string;
  accuracy: number | null;
  average_loss: number | null;
  grades: Partial<Record<Grade, number>>;
}

export interface MoveReview {
  white: boolean;
  uci: string;
  grade: Grade;
  win_before: number;
  win_after: number;
  eval: Score | null;
  best: string;
  line: string[];
  human: { rating: number; played: number; best: number; slip: "natural" | "uncommon" | "strange" } | null;
}

export interface Reviewed {
  method: { policy: string; tier: string; engine: string };
  review: { number: number; white: PlayerReview; black: PlayerReview; moves: MoveReview[] };
  plies: Ply[];
  /** Annotated. */
  pgn: string;
  games: { number: number; title?: string; error?: string }[];
}
