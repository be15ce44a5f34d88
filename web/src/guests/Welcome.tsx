import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Me } from "../answers";
import { send } from "../api";
import { useAttempt } from "../hooks";
import { TextField } from "../ui/Fields";
import { Problems, Trouble } from "../ui/Problems";
import { guestLink, useMe } from "./me";

/** Asks a guest's name. */
export function Welcome({ onNamed }: { onNamed: (me: Me) => void }): JSX.Element {
  const me = useMe();
  const [name, setName] = useState(me.name ?? "");
  const { run, failure, isBusy } = useAttempt();
  const submit = (event: Event) => {
    event.preventDefault();
    run(async () => onNamed(await send("me", { name }, "PUT")));
  };
  return (
    <form class="card stack welcome" onSubmit={submit}>
      <h1>{me.name ? `You are ${me.name}` : "Welcome"}</h1>
      <p>Your games are kept under your name. Whoever runs this server can see them, and other guests cannot.</p>
      <Problems.Provider value={failure?.problems ?? []}>
        <TextField label="Your name" path="name" value={name} onChange={setName} />
      </Problems.Provider>
      <Trouble failure={failure} except={["name"]} />
      <button type="submit" class="primary" disabled={isBusy || !name.trim()}>
        {me.name ? "Keep this name" : "Start playing"}
      </button>
      {me.name && <a href={guestLink(me, "new")}>Let somebody else play on this browser</a>}
    </form>
  );
}
