import type { JSX } from "preact";
import { ask } from "../api";
import { useFetched } from "../hooks";
import { Robot } from "./Robot";

/** As a data URL, since a static site has no address for a route. */
async function picture(route: string): Promise<string> {
  const [reader, blob] = [new FileReader(), await (await ask(route)).blob()];
  reader.readAsDataURL(blob);
  return new Promise((resolve) => reader.addEventListener("load", () => resolve(String(reader.result))));
}

/** `portrait` is a route. The name stands beside it, so it needs no words of its own. */
export function Portrait({
  bot: { name, portrait },
}: {
  bot: { name: string; portrait?: string | null };
}): JSX.Element {
  const { value } = useFetched(portrait ?? null, () => picture(portrait ?? ""));
  return portrait ? <img class="portrait" src={value} alt="" /> : <Robot name={name} />;
}
