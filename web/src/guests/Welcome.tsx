import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { send } from "../api";
import { useAttempt } from "../hooks";
import { useQuestion } from "../ui/Dialog";
import { TextField } from "../ui/Fields";
import { Problems, Trouble } from "../ui/Problems";
import { guestLink, useMe } from "./me";

/** Asks a guest's name. */
export function Welcome({ onNamed }: { onNamed: () => void }): JSX.Element {
  const me = useMe();
  const [name, setName] = useState(me.name ?? "");
  const { run, failure, isBusy } = useAttempt();
  const submit = (event: Event) => {
    event.preventDefault();
    run(() => send("me", { name }, "PUT").then(onNamed));
  };
  const [ask, question] = useQuestion(run);
  const leave = () =>
    ask({
      title: "Let somebody else play?",
      body: `To be ${me.name} again, you will need your own link from whoever runs this server.`,
      action: "Leave",
      act: async () => location.assign(guestLink(me, "new")),
    });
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
      {me.name && (
        <button type="button" onClick={leave}>
          Let somebody else play on this browser
        </button>
      )}
      {question}
    </form>
  );
}
