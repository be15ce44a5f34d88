import type { JSX } from "preact";
import type { Card } from "../answers";
import { ask } from "../api";
import { useFetched } from "../hooks";
import { Radar } from "./Radar";

/** As a data URL, since a static site has no address for a route. */
async function picture(route: string): Promise<string> {
  const [reader, blob] = [new FileReader(), await (await ask(route)).blob()];
  reader.readAsDataURL(blob);
  return new Promise((resolve) => reader.addEventListener("load", () => resolve(String(reader.result))));
}

/** `route` comes from the server. The name stands beside it, so it needs no words of its own. */
export function Portrait({ route }: { route: string }): JSX.Element {
  return <img class="portrait" src={useFetched(route, () => picture(route)).value} alt="" />;
}

/** A bot's portrait, or else the shape of its style. */
export function Face({ bot }: { bot?: Card }): JSX.Element {
  return bot?.portrait ? <Portrait route={bot.portrait} /> : <Radar strengths={bot?.strengths ?? {}} />;
}
