import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Card, InstalledPack, PackView } from "../answers";
import { Failure, get, send } from "../api";
import { Installation, PackButton } from "../drops";
import { announceChange, useAttempt, useChanges, useFetched } from "../hooks";
import { useBots } from "../play/bots";
import { Setup } from "../play/Setup";
import { site } from "../site/client";
import { useQuestion } from "../ui/Dialog";
import { Portrait } from "../ui/Portrait";
import { Alert, Trouble } from "../ui/Problems";
import { dotted } from "../words";
import { Indexes } from "./Indexes";

const CONFLICT = 409;

function Pack({ pack, bots }: { pack: PackView; bots: Card[] }): JSX.Element {
  const { run, failure, isBusy } = useAttempt();
  const [ask, question] = useQuestion(run);
  const [updated, setUpdated] = useState<InstalledPack | null>();
  const [chosen, setChosen] = useState<Card>();
  const [newest, ...older] = pack.versions;
  const route = (reference: string) => `packs/${encodeURIComponent(reference)}`;
  const update = async () => {
    setUpdated(await send(`${route(pack.name)}/update`, {}));
    announceChange();
  };
  const remove = (version?: string) => {
    const title = `Remove ${pack.name}${version ? ` ${version}` : ""}`;
    const erase = (query: string) =>
      send(route(version ? `${pack.name}@${version}` : pack.name) + query, {}, "DELETE").then(announceChange);
    const warn = (error: unknown) => {
      const { status, message } = Failure.of(error);
      if (status !== CONFLICT) throw error;
      ask({ title: `${title} anyway?`, action: "Remove anyway", body: message, act: () => erase("?force=true") });
    };
    ask({ title: `${title}?`, action: "Remove", body: "Your saved games stay.", act: () => erase("").catch(warn) });
  };
  return (
    <li class="card stack" aria-label={pack.name}>
      <div class="row spread">
        <h2>
          {pack.name} <span class="badge">{newest}</span>
        </h2>
        <div class="row">
          {pack.source && (
            <button type="button" disabled={isBusy} onClick={() => run(update)}>
              Update
            </button>
          )}
          {!pack.is_sites && (
            <button type="button" disabled={isBusy} onClick={() => remove()}>
              Remove
            </button>
          )}
        </div>
      </div>
      {pack.error && <Alert>{pack.error}</Alert>}
      {pack.description && <p>{pack.description}</p>}
      <ul class="chips members">
        {bots.map((bot) => (
          <li key={bot.id}>
            <button type="button" onClick={() => setChosen(bot)}>
              <Portrait bot={bot} />
              {bot.name} <span class="badge">{bot.rating}</span>
            </button>
          </li>
        ))}
      </ul>
      <div class="hint">
        {pack.plugins.length > 0 && <p>Plugins: {pack.plugins.join(", ")}</p>}
        <p>
          {dotted(
            pack.authors.length > 0 && `By ${pack.authors.join(", ")}`,
            pack.license,
            pack.key ? `Signed by ${pack.key}` : "Not signed",
          )}
        </p>
        <p>
          {pack.is_sites
            ? "It comes with this site."
            : pack.source
              ? `From ${pack.source}`
              : "It came from a file. To update it, install a newer one."}
        </p>
      </div>
      {older.length > 0 && !pack.is_sites && (
        <div class="row hint">
          Older versions stay, for the bots and games that use them.
          {pack.versions.map((version) => (
            <button key={version} type="button" class="small" onClick={() => remove(version)}>
              Remove {version}
            </button>
          ))}
        </div>
      )}
      {updated && <Installation pack={updated} />}
      {updated === null && <p role="status">There is nothing newer.</p>}
      <Trouble failure={failure} />
      {question}
      {chosen && <Setup bot={chosen.id} card={chosen} onClose={() => setChosen(undefined)} />}
    </li>
  );
}

export function Packs(): JSX.Element {
  const { value: packs, failure } = useFetched(`packs ${useChanges()}`, () => get<PackView[]>("packs"));
  const bots = useBots().value?.bots ?? [];
  return (
    <div class="stack loose narrow">
      <div class="row spread">
        <h1>Packs</h1>
        <PackButton />
      </div>
      <Trouble failure={failure} />
      {packs?.length === 0 && (
        <p>
          None is installed. A pack is a .foible file of bots and plugins: drop one on any page, or export your own from
          the builder.
        </p>
      )}
      <ul class="stack bare">
        {packs?.map((pack) => (
          <Pack key={pack.name} pack={pack} bots={bots.filter((bot) => bot.pack === pack.name)} />
        ))}
      </ul>
      {!site && <Indexes installed={packs ?? []} />}
    </div>
  );
}
