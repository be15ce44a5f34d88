import "@lichess-org/chessground/assets/chessground.base.css";
import "@lichess-org/chessground/assets/chessground.brown.css";
import "@lichess-org/chessground/assets/chessground.cburnett.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/board.css";
import "./styles/charts.css";
import "./styles/pages.css";
import "./styles/builder.css";
import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { link, useRoute, useStored } from "./hooks";
import icon from "./icon.svg";
import { Gallery } from "./play/Gallery";
import { GamePage } from "./play/GamePage";
import { PastGames } from "./play/PastGames";
import { Watch } from "./play/Watch";
import { Shared } from "./share/Shared";
import { site } from "./site/client";
import { Downloads, Footer, StorageWarning } from "./site/Status";
import { lazy } from "./ui/Lazy";
import { PackDrop } from "./ui/Packs";

const Builder = lazy(async () => (await import("./build/Builder")).Builder);
const Review = lazy(async () => (await import("./review/Review")).Review);

const SECTIONS = { play: "Play", build: "Build", review: "Review", watch: "Watch", games: "Games" };

function Page({ route: [section, ...rest], packs }: { route: string[]; packs: number }): JSX.Element {
  const [first = "", second = ""] = rest;
  switch (section) {
    case "game":
      return <GamePage key={first} id={first} />;
    case "build":
      return <Builder open={first} code={second} packs={packs} />;
    case "bot":
      return <Shared key={first} code={first} />;
    case "review":
      return <Review key={second} kind={first} id={second} />;
    case "watch":
      return <Watch />;
    case "games":
      return <PastGames />;
    default:
      return <Gallery packs={packs} />;
  }
}

function App(): JSX.Element {
  const route = useRoute();
  const [packs, setPacks] = useState(0);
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
          {Object.entries(SECTIONS).map(([id, name]) => (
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
        <PackDrop onInstalled={() => setPacks((count) => count + 1)} />
        <StorageWarning />
        <Page route={route} packs={packs} />
        {site && <Footer />}
        <Downloads />
      </main>
    </>
  );
}

render(<App />, document.getElementById("app") ?? document.body);
