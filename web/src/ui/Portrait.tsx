import type { JSX } from "preact";
import type { Card } from "../answers";
import { Radar } from "./Radar";

/** `route` comes from the server. The name stands beside it, so it needs no words of its own. */
export function Portrait({ route }: { route: string }): JSX.Element {
  return <img class="portrait" src={`/api/${route}`} alt="" />;
}

/** A bot's portrait, or else the shape of its style. */
export function Face({ bot }: { bot?: Card }): JSX.Element {
  return bot?.portrait ? <Portrait route={bot.portrait} /> : <Radar strengths={bot?.strengths ?? {}} />;
}
