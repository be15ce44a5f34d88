import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/charts.css";
import "./styles/pages.css";
import "./styles/review.css";
import "./styles/builder.css";
import { type JSX, render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Me } from "./answers";
import { get } from "./api";
import { Drops } from "./drops";
import { MeContext, OWNER, useMe } from "./guests/me";

import { announceChange, go, link, useChanges, useFetched, useRoute, useStored } from "./hooks";
import icon from "./icon.svg";
import { Gallery } from "./play/Gallery";
import { GamePage } from "./play/GamePage";

import { Shared } from "./share/Shared";
import { site } from "./site/client";
import { Downloads, Footer, StorageWarning } from "./site/Status";
import { lazy } from "./ui/Lazy";
import { Trouble } from "./ui/Problems";

const Builder = lazy(async () => (await import("./build/Builder")).Builder);
const Review = lazy(async () => (await import("./review/Review")).Review);

const Welcome = lazy(async () => (await import("./guests/Welcome")).Welcome);
const Packs = lazy(async () => (await import("./packs/Packs")).Packs);
const PastGames = lazy(async () => (await import("./play/PastGames")).PastGames);
const Watch = lazy(async () => (await import("./play/Watch")).Watch);

const SECTIONS = { play: "Play", build: "Build", review: "Review", watch: "Watch", games: "Games", packs: "Packs" };

function Page({ route, onNamed }: { route: string[]; onNamed: () => void }): JSX.Element {
  const me = useMe();
  const [section = "", first = "", second = ""] = route;
  const isForGuests = ["game", "games"].includes(section) || (section === "review" && first);
  if (me.is_guest && (!me.name || section === "me")) return <Welcome onNamed={onNamed} />;
  if (me.is_guest && !isForGuests) return <Gallery />;
  switch (section) {
    case "game":
      return <GamePage key={first} id={first} />;
    case "build":
      return <Builder open={first} code={second} />;
    case "bot":
      return <Shared key={first} code={first} />;
    case "review":
      return <Review key={route.join()} route={route.slice(1)} />;
    case "watch":
      return <Watch />;
    case "games":
      return <PastGames key={first} guest={first} />;
    case "packs":
      return <Packs />;
    default:
      return <Gallery />;
  }
}

function App(): JSX.Element {
  const route = useRoute();
  // Another tab may have let another guest in.
  const changes = useChanges();
  const asked = useFetched(site ? null : `me ${changes}`, () => get<Me>("me"));
  const me = site ? OWNER : asked.value;
  const onNamed = () => {
    announceChange();
    go("play");
  };
  const sections = me?.is_guest ? { play: "Play", games: "Games", me: me.name ?? "Guest" } : SECTIONS;
  const [{ theme }, setLook] = useStored("look", { theme: "" });
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = theme;
  }, [theme]);
  const flip = () => {
    const isDark = theme ? theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setLook({ theme: isDark ? "light" : "dark" });
  };
  return (
    <>
      <header class="masthead">
        <a class="brand" href={link("play")}>
          <img src={icon} alt="" width={28} height={28} />
          <span>Foible</span>
        </a>
        <nav aria-label="Sections">
          {Object.entries(me ? sections : {}).map(([id, name]) => (
            <a key={id} href={link(id)} aria-current={(route[0] || "play") === id ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <button type="button" class="quiet" onClick={flip} aria-label="Switch between light and dark">
          ◐
        </button>
      </header>
      <main>
        {me && !me.is_guest && <Drops />}
        <StorageWarning />
        {me ? (
          <MeContext.Provider value={me}>
            <Page key={`${me.is_guest} ${me.name}`} route={route} onNamed={onNamed} />
          </MeContext.Provider>
        ) : (
          <Trouble failure={asked.failure} />
        )}
        {site && <Footer />}
        <Downloads />
      </main>
    </>
  );
}

render(<App />, document.getElementById("app") ?? document.body);
