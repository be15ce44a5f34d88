// A bot file as far as the builder looks into it, and the parts that one can be made of.

export interface Curve {
  by: string;
  points: [number, number][];
  axis?: "linear" | "log";
  times?: string;
  otherwise?: number;
}

export type Setting = number | string | boolean | Curve;
export type Gate = string | string[] | { min?: number; max?: number };
export type Rack = "signals" | "pipeline";

export interface Step {
  use: string;
  id?: string;
  strength?: Setting;
  with?: Record<string, Setting>;
  when?: Record<string, Gate>;
  bypass?: boolean;
}

export interface Bot {
  format: number;
  name: string;
  description?: string;
  rating: Setting;
  measured?: number;
  requires?: Record<string, string>;
  signals?: Step[];
  pipeline?: Step[];
  game?: { time?: string; color?: "white" | "black" | "random" };
}

export interface Param {
  name: string;
  summary: string;
  type: "number" | "integer" | "flag" | "choice" | "text";
  default: number | boolean | string;
  min?: number;
  max?: number;
  presets?: Record<string, number>;
  options?: string[];
}

export interface Plugin {
  name: string;
  kind: "signal" | "stage" | "attractor" | "metric";
  summary: string;
  takes_strength: boolean;
  poles: [string, string] | null;
  writes: { name: string; summary: string }[];
  params: Param[];
}

export interface Property {
  description?: string;
  minimum?: number;
  maximum?: number;
  default?: number;
  anyOf?: Property[];
}

export interface Catalogue {
  plugins: Plugin[];
  signals: { name: string; summary: string }[];
  engines: string[];
  /** The newest version of each. */
  packs: Record<string, string>;
  books: string[];
  schema: { $defs: Record<string, { properties: Record<string, Property> }> };
}
