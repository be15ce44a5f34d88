import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fixture, foible, mock, packOf } from "./hosting.js";
import { named } from "./samples.js";
import { browse } from "./support.js";

const PICTURE = readFileSync(new URL("../public/site/icon-192.png", import.meta.url));

function club(home, version, bot, ...flags) {
  const id = bot.toLowerCase();
  return packOf(home, "club", version, { [`bots/${id}.json`]: named(bot), [`portraits/${id}.png`]: PICTURE }, ...flags);
}

async function install(it, ...archives) {
  await it.page.locator("h1").waitFor();
  await it.drop(...archives);
  for (const archive of archives)
    await it.see(
      `${archive
        .match(/(\w+)-([\d.]+)\.foible/)
        .slice(1)
        .join(" ")} is installed`,
    );
}

let index;
browse(
  "a pack is found in an index, installed, seen with its signer and portraits, updated and removed",
  async (it) => {
    const publish = (version, bot) =>
      club(it.home, version, bot, "--sign") && foible(it.home, "pack", "index", join(it.home, "shelf"));
    packOf(it.home, "other", "1.0.0", { "bots/stranger.json": named("Stranger") });
    publish("1.0.0", "Host");
    await it.visit("packs");
    await it.field("Add an index").fill(join(it.home, "shelf"));
    await it.button("Add").click();
    await it.see("starts with https://");
    await it.field("Add an index").fill(index);
    await it.button("Add").click();
    await it.button("Install other").waitFor();
    await it.field("Search the indexes").fill("host");
    await it.button("Install other").waitFor({ state: "detached" });
    await it.button("Install club").click();
    const card = it.page.getByRole("listitem", { name: "club" });
    await card.getByText(/Signed by \w/).waitFor();
    await card.getByRole("button", { name: "Host" }).locator("img[src^='data:image/png']").waitFor();

    await it.visit("play");
    await it.field("Search the bots").fill("club");
    await it.page.locator(".bot", { hasText: "Host" }).locator("img[src^='data:image/png']").waitFor();

    await it.visit("packs");
    await it.button("Update").click();
    await it.see("There is nothing newer");
    publish("1.1.0", "Heir");
    await it.button("Update").click();
    await card.getByRole("button", { name: "Heir" }).waitFor();

    it.write("bots/mine.json", named("Mine", { extends: "club/host", requires: { club: "1.0.0" } }));
    await it.button("Remove").click();
    await it.confirm("Remove");
    await it.see("would stop working: mine");
    await it.confirm("Remove anyway");
    await it.see("None is installed");
  },
  {
    prepare: async ({ context, home }) => {
      const path = ({ pathname }) => join(home, "shelf", pathname);
      index = await mock(context, (url) => (existsSync(path(url)) ? readFileSync(path(url)) : undefined));
    },
  },
);

browse("a game keeps its bot when the pack is updated", async (it) => {
  foible(it.home, "pack", "install", club(it.home, "1.0.0", "Host"));
  await it.start({ bot: "club/host", color: "white" });
  await it.type("Nf3");
  await it.plies(2);
  foible(it.home, "pack", "install", club(it.home, "2.0.0", "Heir"));
  await it.restart();
  await it.page.reload();
  await it.type("Nc3");
  await it.plies(4);
  await it.see("Why Host played");
});

browse("an older version that is dropped says that the newer one counts", async (it) => {
  foible(it.home, "pack", "install", club(it.home, "2.0.0", "Heir"));
  await it.visit("play");
  await install(it, club(it.home, "1.0.0", "Host"));
  assert.match(await it.page.getByRole("dialog").textContent(), /^(?!.*Host).*the newer 2\.0\.0/);
});

browse("two packs that are dropped together are both installed", async (it) => {
  await it.visit("play");
  await install(
    it,
    club(it.home, "1.0.0", "Host"),
    packOf(it.home, "other", "1.0.0", { "bots/stranger.json": named("Stranger") }),
  );
  await it.button("Close").click();
  for (const bot of ["Host", "Stranger"]) await it.button(bot).waitFor();
});

browse("Watch offers a pack's bots as soon as it is installed", async (it) => {
  await it.visit("watch");
  await it.page.getByLabel("White").selectOption("norm");
  await install(it, club(it.home, "1.0.0", "Host"));
  await it.button("Close").click();
  await it.page.getByLabel("White").selectOption("club/host");
});

browse("a dropped PGN is reviewed, and a dropped bot opens in the builder", async (it) => {
  await it.visit("play");
  await it.see("Firebrand");
  await it.drop(fixture("opera.pgn"));
  await it.plies(33);
  await it.visit("games");
  await it.see("Your games");
  await it.drop(it.write("dropped.json", named("Dropped")));
  await it.page.getByRole("heading", { name: "Dropped" }).waitFor();
});

browse("the builder exports the chosen bots and scripts as a pack", async (it) => {
  const scripts = { "horses.rhai": 'about("Likes knights"); fn score(move) { move.piece == knight }' };
  it.write("bots/rider.json", named("Rider", { scripts, pipeline: [{ use: "horses.rhai" }] }));
  it.write("portraits/rider.png", PICTURE);
  it.write("bots/left.json", named("Left"));
  await it.visit("build/norm");
  await it.page.getByRole("heading", { name: "My Norm" }).waitFor();
  await it.button("Export a pack").click();
  for (const part of ["Rider", "horses.rhai, of Rider"]) await it.field(part).check();
  await it.field("The pack's name").fill("Our Club");
  await it.field("Version").fill("one");
  await it.button("Download the pack").click();
  await it.see("A version is three numbers");
  await it.field("Version").fill("1.2.0");
  const [download] = await Promise.all([it.page.waitForEvent("download"), it.button("Download the pack").click()]);
  await download.saveAs(join(it.home, download.suggestedFilename()));
  await it.drop(join(it.home, "our-club-1.2.0.foible"));
  await it.see("Bots: My Norm, Rider.");
  await it.see("Plugins for the builder: horses.");
  await it.button("Close").click();
  await it.visit("packs");
  await it.page.getByRole("button", { name: "Rider" }).locator("img[src]").waitFor();
});
