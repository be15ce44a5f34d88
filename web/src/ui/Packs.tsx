import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { InstalledPack } from "../answers";
import { upload } from "../api";
import { useAttempt, useDrop } from "../hooks";
import { Dialog } from "./Dialog";
import { FileButton } from "./Fields";
import { Trouble } from "./Problems";

const CHOSEN = "foible-pack";

export function PackButton(): JSX.Element {
  return (
    <FileButton
      label="Install a pack"
      accept=".foible"
      onFile={(file) => dispatchEvent(new CustomEvent(CHOSEN, { detail: file }))}
    />
  );
}

/** Installs a pack that is dropped on any page or chosen with a `PackButton`, and says what came of it. */
export function PackDrop({ onInstalled }: { onInstalled: () => void }): JSX.Element | null {
  const [shown, setShown] = useState<{ file: string; pack?: InstalledPack }>();
  const { run, failure, isBusy } = useAttempt();
  const install = (file: File) => {
    setShown({ file: file.name });
    run(async () => {
      const pack = await upload<InstalledPack>("packs", file);
      setShown({ file: file.name, pack });
      onInstalled();
    });
    return true;
  };
  useDrop(install);
  useEffect(() => {
    const chosen = (event: Event) => install((event as CustomEvent<File>).detail);
    addEventListener(CHOSEN, chosen);
    return () => removeEventListener(CHOSEN, chosen);
  });
  if (!shown) return null;
  const { file, pack } = shown;
  const title = pack
    ? `${pack.name} ${pack.new ? "is installed" : "was installed already"}`
    : isBusy
      ? `Checking ${file}…`
      : `${file} was not installed`;
  return (
    <Dialog title={title} onClose={() => setShown(undefined)}>
      <div class="stack">
        <Trouble failure={failure} />
        {failure && file.endsWith(".json") && <p class="hint">To open a bot file, drop it on the Build page.</p>}
        {pack && pack.bots.length > 0 && <p>Bots: {pack.bots.join(", ")}.</p>}
        {pack && pack.plugins.length > 0 && <p>Plugins for the builder: {pack.plugins.join(", ")}.</p>}
        {pack && (
          <p class="hint">
            {pack.key ? `It is signed by ${pack.key}.` : "It is not signed."} Its plugins run in a sandbox.
          </p>
        )}
        <div class="row end">
          <button type="button" class="primary" onClick={() => setShown(undefined)}>
            Close
          </button>
        </div>
      </div>
    </Dialog>
  );
}
