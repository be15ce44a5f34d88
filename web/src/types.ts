// What the routes give.

export type Color = "white" | "black";
export type Score = { cp: number } | { mate: number };
export type Grade = "best" | "excellent" | "good" | "inaccuracy" | "mistake" | "miss" | "blunder";

export interface Problem {
  path: string;
  message: string;
}

export interface Card {
  id: string;
  name: string;
  rating: number;
  description: string;
  family: string | null;
  own: boolean;
  pack: string | null;
  strengths: Record<string, number>;
  game: { time?: string; color?: Color | "random" } | null;
}

export interface Ply {
  fen: string;
  turn: Color;
  check: boolean;
  number: number | null;
  san: string | null;
  uci: string | null;
}

export interface WhyStep {
  id: string;
  gate: string | null;
  error: string | null;
  note: string | null;
  writes: string[];
  shares: number[];
}

export interface Why {
  san: string;
  source: { use: string; name: string; rating: number };
  exempt: "book" | "premove" | "swindle" | null;
  signals: Record<string, number>;
  candidates: { san: string; uci: string; eval: Score | null }[];
  prior: number[];
  floor: number[] | null;
  steps: WhyStep[];
  final: number[];
  avoided: string[];
  notices: string[];
}

export interface Seat {
  name: string;
  rating: number | null;
  description: string | null;
  mood: number | null;
  premoves: { armed: number; fired: number; busted: number } | null;
  clock: number | null;
}

export interface Contestant {
  bot: string | object;
  rating?: number | null;
}

export interface Order extends Contestant {
  against?: Contestant | null;
  color?: Color | "random" | null;
  time?: string | null;
  fen?: string | null;
  adaptive?: boolean;
  hurry?: boolean;
  seed?: number | null;
}

export interface Game {
  id: string;
  version: number;
  age: number;
  order: Order;
  human: Color | null;
  white: Seat;
  black: Seat;
  to_flag: number | null;
  opening: string | null;
  plies: Ply[];
  legal: string[];
  thoughts: (Why | null)[];
  outcome: { result: string; winner: Color | null; by: string } | null;
  draw_offer: Color | null;
  draw_declined: boolean;
  can_undo: boolean;
  can_redo: boolean;
  next_rating: number | null;
  pace: number | null;
  stuck: string | null;
  notices: string[];
  pgn: string;
}

export interface Mark {
  overlay: string;
  tone: "good" | "even" | "bad";
  squares: string[];
  arrows: [string, string][];
  text: string;
}

export interface Position {
  plies: Ply[];
  legal: string[];
  marks: Mark[];
}

export interface Evaluation {
  eval: Score;
  chance: number;
  depth: number | null;
  label: { grade: Grade; better: string | null } | null;
}
