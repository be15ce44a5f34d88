import type { Color, Score } from "./answers";

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "passed-pawns" as "Passed pawns". */
export function titled(name: string): string {
  return capital(name.replaceAll("-", " "));
}

/** Such as "1 move" or "3 moves". */
export function counted(count: number, thing: string): string {
  return `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
}

/** A moment in the reader's own time, or as much of a date as is known. */
export function dated(began: string | null | undefined): string {
  const moment = new Date(began ?? "");
  if (!began?.endsWith("Z") || Number.isNaN(moment.getTime())) return began ?? "";
  return moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

/** Those of the parts that there are, on one line. */
export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

export function slug(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["bot"];
  return [...words.join("-")].slice(0, 40).join("");
}

export function signed(value: number, places = 0): string {
  const size = Math.abs(value).toFixed(places);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export function short(value: number): string {
  return String(Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

export function percent(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

export function score(value: Score): string {
  if ("cp" in value) return signed(value.cp / 100, 1);
  return value.mate === 0 ? "#" : `${value.mate < 0 ? "−" : ""}M${Math.abs(value.mate)}`;
}

export function other(color: Color): Color {
  return color === "white" ? "black" : "white";
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(max, Math.max(min, value));
}
