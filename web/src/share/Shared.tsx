import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { OpenedLink } from "../answers";
import { send } from "../api";
import { link, useFetched } from "../hooks";
import { Setup } from "../play/Setup";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/Fields";
import { Portrait } from "../ui/Portrait";
import { Alert, Trouble } from "../ui/Problems";

const MARK = "#/bot/";

export function openLink(code: string): Promise<OpenedLink> {
  return send("shared", { link: MARK + code });
}

/** The page of a bot that came in a link. */
export function Shared({ code }: { code: string }): JSX.Element {
  const { value, failure } = useFetched(code, () => openLink(code));
  const [isPlaying, setPlaying] = useState(false);
  if (!value)
    return (
      <div class="card stack invitation">
        <h1>{failure ? "This link does not open" : "Opening the link…"}</h1>
        <Trouble failure={failure} />
        {failure && <a href={link("play")}>Choose another opponent</a>}
      </div>
    );
  const { bot, card } = value;
  return (
    <div class="card stack invitation">
      <Portrait bot={card} />
      <h1>{card.name}</h1>
      <p>
        <span class="badge">{card.rating}</span>
      </p>
      <p>{card.description}</p>
      {card.biography && <p class="hint">{card.biography}</p>}
      <button type="button" class="primary" onClick={() => setPlaying(true)}>
        Play
      </button>
      <a href={link("build", "link", code)}>Open it in the builder</a>
      <p class="hint">
        This bot came in the link{bot.author ? `, which names ${bot.author} as its author` : ""}. It runs in a sandbox.
      </p>
      {isPlaying && <Setup bot={bot} card={card} onClose={() => setPlaying(false)} />}
    </div>
  );
}

/** For a link to another site, or one that an installed app cannot be opened by. */
export function LinkButton(): JSX.Element {
  const [text, setText] = useState<string>();
  const code = text?.split(MARK)[1]?.replace(/\s/g, "");
  const submit = (event: Event) => {
    event.preventDefault();
    if (code) location.hash = MARK + code;
  };
  return (
    <>
      <button type="button" onClick={() => setText("")}>
        Open a link
      </button>
      {text !== undefined && (
        <Dialog title="Open a shared bot" onClose={() => setText(undefined)}>
          <form class="stack" onSubmit={submit}>
            <TextField label="Paste its link" value={text} onChange={setText} />
            {text.trim() && !code && <Alert>A link to a bot has “{MARK}” in it, and then the bot.</Alert>}
            <div class="row end">
              <button type="button" onClick={() => setText(undefined)}>
                Cancel
              </button>
              <button type="submit" class="primary" disabled={!code}>
                Open
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
