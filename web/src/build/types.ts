// A bot file as far as the builder looks into it, and the parts that one can be made of.

import type { ParamJson, Parts, PluginJson } from "../answers";

export interface Curve {
  by: string;
  points: [number, number][];
  axis?: "linear" | "log";
  times?: string;
  otherwise?: number;
}

export type Setting = number | string | boolean | Curve;
export type Gate = string | string[] | { min?: number; max?: number };
export type Rack = "signals" | "pipeline" | "overrides";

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
  author?: string;
  family?: string;
  description?: string;
  biography?: string;
  rating: Setting;
  measured?: number;
  requires?: Record<string, string>;
  signals?: Step[];
  pipeline?: Step[];
  overrides?: Step[];
  scripts?: Record<string, string | string[]>;
  voice?: { use?: string; lines?: object };
  game?: { time?: string; color?: "white" | "black" | "random" };
}

export type Param = ParamJson;
export type Plugin = PluginJson;

export interface Property {
  description?: string;
  minimum?: number;
  maximum?: number;
  default?: number;
  anyOf?: Property[];
}

export interface Catalogue extends Omit<Parts, "schema"> {
  schema: { $defs: Record<string, { properties: Record<string, Property> }> };
}
