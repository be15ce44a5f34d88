import { unsavedBatches } from "./files";
import { tell } from "./turns";

/** After a panic nothing in the core can be trusted, so the page starts another worker. */
export function crash(message: string): void {
  tell({ crash: message, rescued: unsavedBatches() });
}
