import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Guest } from "../answers";
import { get } from "../api";
import { type Fetched, link, useFetched } from "../hooks";
import { Dialog } from "../ui/Dialog";
import { counted } from "../words";
import { guestLink, useMe } from "./me";

/** Nothing is asked unless this is the owner of a server that guests can visit. */
export function useGuests(): Fetched<Guest[]> {
  const me = useMe();
  return useFetched(me.invitation && !me.is_guest ? "guests" : null, () => get("guests"));
}

function Invitation({ guest, onClose }: { guest?: Guest; onClose: () => void }): JSX.Element {
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return (
    <Dialog title={guest ? `The link for ${guest.name}` : "The link for guests"} onClose={onClose}>
      <div class="stack">
        <p class="hint">
          {guest
            ? "It leads to their games from any browser, so give it to nobody else."
            : "Each browser that opens it gives a name, and can play and review its own games."}
        </p>
        <textarea
          aria-label="Link"
          readOnly
          rows={3}
          value={guestLink(useMe(), guest?.id)}
          onFocus={(event) => event.currentTarget.select()}
        />
        {isLocal && (
          <p class="notice">For other machines, put this one's name or address in place of {location.hostname}.</p>
        )}
        <div class="row end">
          <button type="button" onClick={onClose}>
            Close
          </button>
        </div>
      </div>
    </Dialog>
  );
}

export function Guests({ guests }: { guests: Guest[] }): JSX.Element {
  const [invited, setInvited] = useState<{ guest?: Guest }>();
  return (
    <section class="stack" aria-label="Guests">
      <div class="row spread">
        <h2>Guests</h2>
        <button type="button" onClick={() => setInvited({})}>
          Invite guests
        </button>
      </div>
      {guests.length === 0 && <p class="hint">Nobody has come yet.</p>}
      <ul class="gallery scores">
        {guests.map((guest) => (
          <li key={guest.id} class="card row spread">
            <a href={link("games", guest.id)}>
              {guest.name}, {counted(guest.games, "game")}
            </a>
            <button
              type="button"
              class="plain"
              aria-label={`The link for ${guest.name}`}
              onClick={() => setInvited({ guest })}
            >
              Link
            </button>
          </li>
        ))}
      </ul>
      {invited && <Invitation guest={invited.guest} onClose={() => setInvited(undefined)} />}
    </section>
  );
}
