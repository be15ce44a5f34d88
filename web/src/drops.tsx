// Files that are dropped on the app go where their names say that they belong.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { InstalledPack } from "./answers";
import { Failure, upload } from "./api";
import { announceChange, go, useDrop } from "./hooks";
import { Dialog } from "./ui/Dialog";
import { FileButton } from "./ui/Fields";
import { Trouble } from "./ui/Problems";

type Page = "packs" | "build" | "review";

const handed = new EventTarget();
/** What a page has yet to take, since it was not shown. */
const waiting = new Map<Page, File[]>();

function handTo(page: Page, files: File[]): void {
  waiting.set(page, [...(waiting.get(page) ?? []), ...files]);
  handed.dispatchEvent(new Event(page));
}

/** Calls `take` with the files that are dropped for this page. */
export function useDropped(page: Page, take: (files: File[]) => void): void {
  useEffect(() => {
    const collect = () => {
      const files = waiting.get(page);
      if (waiting.delete(page) && files) take(files);
    };
    collect();
    handed.addEventListener(page, collect);
    return () => handed.removeEventListener(page, collect);
  });
}

function pageFor({ name }: File): Page {
  return /\.foible$/i.test(name)
    ? "packs"
    : /\.jsonc?$/i.test(name) && !location.hash.startsWith("#/review")
      ? "build"
      : "review";
}

export function PackButton(): JSX.Element {
  return <FileButton label="Install a pack" accept=".foible" multiple onFile={(file) => handTo("packs", [file])} />;
}

export function Installation({ pack }: { pack: InstalledPack }): JSX.Element {
  return (
    <div class="stack tight" role="status">
      <h3>
        {pack.name} {pack.new ? "is installed" : "was installed already"}
      </h3>
      {pack.newer ? (
        <p>
          You also have the newer {pack.newer}, and its bots are the ones on offer. To go back, remove that under Packs.
        </p>
      ) : (
        <>
          {pack.bots.length > 0 && <p>Bots: {pack.bots.join(", ")}.</p>}
          {pack.plugins.length > 0 && <p>Plugins for the builder: {pack.plugins.join(", ")}.</p>}
        </>
      )}
      <p class="hint">
        {pack.key ? `It is signed by ${pack.key}.` : "It is not signed."} Its plugins run in a sandbox.
      </p>
    </div>
  );
}

interface Outcome {
  file: File;
  pack?: InstalledPack;
  failure?: Failure;
}

/** Hands each dropped file to its page, installs the packs, and says what came of each. */
export function Drops(): JSX.Element | null {
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const queue = useRef(Promise.resolve());
  const settle = (next: Outcome) => setOutcomes((all) => [...all.filter(({ file }) => file !== next.file), next]);
  const install = (file: File) =>
    upload<InstalledPack>("packs", file)
      .then(
        (pack) => settle({ file, pack }),
        (error) => settle({ file, failure: Failure.of(error) }),
      )
      .then(announceChange);
  useDropped("packs", (files) => {
    setOutcomes((all) => [...all, ...files.map((file) => ({ file }))]);
    for (const file of files) queue.current = queue.current.then(() => install(file));
  });
  useDrop((files) => {
    const shown = files.map(pageFor).find((page) => page !== "packs");
    const failure = new Failure("It belongs on another page, so drop it by itself.", 400);
    for (const file of files.filter((file) => ![shown, "packs"].includes(pageFor(file)))) settle({ file, failure });
    for (const page of ["packs" as const, shown ?? []].flat()) {
      const own = files.filter((file) => pageFor(file) === page);
      if (own.length > 0) handTo(page, own);
    }
    if (shown) go(shown);
  });
  if (outcomes.length === 0) return null;
  return (
    <Dialog title="Your files" onClose={() => setOutcomes([])}>
      <div class="stack loose">
        {outcomes.map(({ file, pack, failure }) =>
          pack ? (
            <Installation key={file} pack={pack} />
          ) : (
            <div key={file} class="stack tight">
              <h3>
                {failure
                  ? `${file.name} was not ${pageFor(file) === "packs" ? "installed" : "opened"}`
                  : `Checking ${file.name}…`}
              </h3>
              <Trouble failure={failure} />
            </div>
          ),
        )}
        <div class="row end">
          <button type="button" class="primary" onClick={() => setOutcomes([])}>
            Close
          </button>
        </div>
      </div>
    </Dialog>
  );
}
