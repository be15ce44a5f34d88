import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { IndexView, OfferedPack, PackView } from "../answers";
import { get, send, withQuery } from "../api";
import { announceChange, useAttempt, useFetched } from "../hooks";
import { SearchBox, TextField } from "../ui/Fields";
import { Alert, Problems, Trouble } from "../ui/Problems";
import { dotted } from "../words";

function Offer({ pack, own }: { pack: OfferedPack; own?: PackView }): JSX.Element {
  const { run, failure, isBusy } = useAttempt();
  const install = () => send(`packs/${encodeURIComponent(pack.name)}`, {}, "PUT").then(announceChange);
  return (
    <li>
      <div>
        <strong>{pack.name}</strong> <span class="badge">{pack.version}</span> {pack.description}
        <p class="hint">{dotted(pack.bots.join(", "), pack.authors.join(", "), pack.key ? "signed" : "not signed")}</p>
        <Trouble failure={failure} />
      </div>
      {own?.versions.includes(pack.version) ? (
        <span class="hint">Installed</span>
      ) : (
        <button type="button" aria-label={`Install ${pack.name}`} disabled={isBusy} onClick={() => run(install)}>
          {isBusy ? "Checking…" : "Install"}
        </button>
      )}
    </li>
  );
}

/** Search of the indexes that have been added. */
export function Indexes({ installed }: { installed: PackView[] }): JSX.Element {
  const [words, setWords] = useState("");
  const [address, setAddress] = useState("");
  const [edits, setEdits] = useState(0);
  const found = useFetched(`${edits} ${words}`, () => get<IndexView[]>(withQuery("indexes", { q: words })));
  const { run, failure, isBusy } = useAttempt();
  const edit = (address: string, method: string) =>
    send("indexes", { address }, method).then(() => setEdits(edits + 1));
  const add = (event: Event) => {
    event.preventDefault();
    run(() => edit(address, "POST").then(() => setAddress("")));
  };
  return (
    <section class="stack" aria-label="Find packs">
      <div class="row spread">
        <h2>Find packs</h2>
        {Boolean(found.value?.length) && <SearchBox label="Search the indexes" value={words} onChange={setWords} />}
      </div>
      <Trouble failure={found.failure} />
      {found.value?.map((index) => (
        <div key={index.address} class="card stack tight">
          <div class="row spread">
            <p class="hint">{index.address}</p>
            <button type="button" class="small" onClick={() => run(() => edit(index.address, "DELETE"))}>
              Forget this index
            </button>
          </div>
          {index.error ? <Alert>{index.error}</Alert> : index.matches === 0 && <p>No pack here matches that.</p>}
          <ul class="ledger bare">
            {index.packs.map((pack) => (
              <Offer key={pack.name} pack={pack} own={installed.find(({ name }) => name === pack.name)} />
            ))}
          </ul>
          {index.matches > index.packs.length && (
            <p class="hint">Search to see the other {index.matches - index.packs.length}.</p>
          )}
        </div>
      ))}
      <form class="adder top" onSubmit={add}>
        <Problems.Provider value={failure?.problems ?? []}>
          <TextField
            label="Add an index"
            path="address"
            placeholder="https://"
            hint="An index is a list of packs that somebody publishes on the web."
            value={address}
            onChange={setAddress}
          />
        </Problems.Provider>
        <button type="submit" disabled={isBusy || !address.trim()}>
          Add
        </button>
      </form>
      <Trouble failure={failure} except={["address"]} />
    </section>
  );
}
