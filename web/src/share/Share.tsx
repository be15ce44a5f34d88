import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { SharedBot } from "../answers";
import { send } from "../api";
import { useAttempt, useFetched, useStored } from "../hooks";
import { base, site } from "../site/client";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/Fields";
import { Alert, Trouble } from "../ui/Problems";

/** A site's address as people type it, made whole. Undefined unless it is on the web. */
function addressOf(typed: string): string | undefined {
  const text = typed.trim();
  const whole = /^[a-z][a-z+.-]*:(?!\d)/i.test(text) ? text : `https://${text}`;
  if (!/^https?:\/\/\S+$/i.test(whole) || !URL.canParse(whole)) return undefined;
  const { origin, pathname } = new URL(whole);
  return origin + pathname + (/\/$|\.html$/.test(pathname) ? "" : "/");
}

interface Props {
  /** Its name, or a whole bot. */
  bot: string | object;
  name: string;
  onClose: () => void;
}

export function Share({ bot, name, onClose }: Props): JSX.Element {
  const { value, failure } = useFetched("share", () => send<SharedBot>("share", { bot }));
  const [{ address: typed }, setSite] = useStored("site", { address: "" });
  const [copied, setCopied] = useState("");
  const attempt = useAttempt();
  const address = site ? base : addressOf(typed);
  const url = value && address && address + value.fragment;
  const copy = (url: string) => attempt.run(() => navigator.clipboard.writeText(url).then(() => setCopied(url)));
  return (
    <Dialog title={`Share ${name}`} onClose={onClose}>
      <div class="stack">
        <p class="hint">The whole bot is in the link, with its scripts. No server stores it.</p>
        {!site && (
          <TextField
            label="The address of a Foible site"
            placeholder="https://you.github.io/bots/"
            hint="The link opens there. The command foible site writes such a site."
            value={typed}
            onChange={(address) => setSite({ address })}
          />
        )}
        {!site && typed.trim() && !address && <Alert>That is not a web address.</Alert>}
        {url && (
          <textarea aria-label="Link" readOnly rows={4} value={url} onFocus={(event) => event.currentTarget.select()} />
        )}
        {value && value.packs.length > 0 && (
          <p class="notice">It opens only where the pack {value.packs.join(" and the pack ")} is installed.</p>
        )}
        <Trouble failure={failure ?? attempt.failure} />
        <div class="row end">
          <button type="button" onClick={onClose}>
            Close
          </button>
          {url && "share" in navigator && (
            <button type="button" onClick={() => navigator.share({ title: name, url }).catch(() => {})}>
              Send…
            </button>
          )}
          {url && navigator.clipboard && (
            <button type="button" class="primary" onClick={() => copy(url)}>
              {copied === url ? "Copied" : "Copy the link"}
            </button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
