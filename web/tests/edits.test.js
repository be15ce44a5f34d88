// An edit in the builder changes what it says, and nothing else.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { named } from "./samples.js";
import { browse, fixture } from "./support.js";

const file = async (it) => JSON.parse(await it.downloaded("Download"));

async function open(it, bot, tab) {
  await it.visit(`build/${bot}`);
  await it.tab(tab);
}

browse("a preset gives the whole bot", async (it) => {
  await open(it, "standard", "Personality");
  await it.field("Preset").selectOption("spite-check");
  await it
    .field("Or move the pieces, or paste a FEN")
    .fill("rnbqkbnr/ppp2ppp/8/3pp3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 0 3");
  await it.page.locator(".flow tr", { hasText: /Bb5\+.*100%$/ }).waitFor();
  await it.field("Preset").selectOption("grandmaster-bad-day");
  await it.see("Labelled 2400");
  assert.deepEqual([await it.field("Preset").inputValue(), (await file(it)).name], ["grandmaster-bad-day", "My Bot"]);
});

browse("a bot keeps its measured label when its terms change", async (it) => {
  await open(it, "evil-martin", "Manners");
  await it.field("Its usual time control").fill("5+3");
  assert.equal((await file(it)).measured, 1620);
});

browse("the rating of a mix moves each of its sources, even by way of the scale's end", async (it) => {
  await open(it, "standard", "Basics");
  await it.field("Load a file").setInputFiles(fixture("blundermind/hybrid-two-lanterns.json"));
  await it.see("Imported from Blundermind");
  await it.field("Rating, as a number").clear();
  await it.field("Rating, as a number").pressSequentially("1795");
  assert.deepEqual(
    (await file(it)).source.slots.map(({ rating }) => rating),
    [2100, 1300, 1575],
  );
});

browse("an option that is tried and left has its settings back", async (it) => {
  const source = {
    use: "hybrid",
    slots: [
      { use: "maia", weight: 2, rating: 1900 },
      { use: "stockfish", weight: 5 },
    ],
  };
  it.write("bots/mine.json", named("Mine", { source, floor: 170, draws: { offer: { within: 33 } } }));
  await open(it, "mine", "Basics");
  await it.page.getByRole("heading", { name: "Mine" }).waitFor();
  const before = await file(it);
  for (const label of ["Stockfish", "A mix", "It has a floor", "It has a floor"]) await it.field(label).first().click();
  await it.tab("Manners");
  await it.field("It offers draws").uncheck();
  await it.field("It offers draws").check();
  assert.deepEqual(await file(it), before);
});

browse("a new name renames the bot, and a copy is asked for", async (it) => {
  const files = () => readdirSync(join(it.home, "bots")).filter((name) => name.endsWith(".json"));
  it.write("bots/mine.json", named("Mine"));
  await open(it, "mine", "Basics");
  await it.field("Name").fill("Renamed");
  await it.save();
  assert.deepEqual([files(), it.read("bots/mine.json").name], [["mine.json"], "Renamed"]);
  await it.field("Name").fill("Copy");
  await it.button("Save a copy").click();
  await it.page.getByText("Saved", { exact: true }).waitFor();
  assert.deepEqual([it.read("bots/mine.json").name, it.read("bots/copy.json").name], ["Renamed", "Copy"]);
});

browse("a number with a separator is read whole", async (it) => {
  await open(it, "firebrand", "Basics");
  await it.field("Floor, as a number").clear();
  await it.field("Floor, as a number").pressSequentially("1,000");
  await it.save();
  assert.equal(it.read("bots/my-firebrand.json").floor, 1000);
});

browse("a number with a typo is not saved", async (it) => {
  await open(it, "firebrand", "Basics");
  const budget = it.field("Budget, as a number");
  await budget.clear();
  await budget.pressSequentially("1OO");
  await it.button("Save").click();
  await it.see("“1OO” is not a number");
  assert.throws(() => it.read("bots/my-firebrand.json"));
  await budget.fill("120");
  await it.save();
  assert.equal(it.read("bots/my-firebrand.json").budget, 120);
});

browse("a refused save says why in plain words, until that is put right", async (it) => {
  await open(it, "maia", "Basics");
  await it.field("Rating, as a number").fill("9000");
  await it.button("Save").click();
  const refusal = it.page.locator("main > .stack > [role=alert]");
  assert.match(await refusal.textContent(), /^Rating: /);
  await it.field("Rating, as a number").fill("900");
  await refusal.waitFor({ state: "detached" });
});

browse(
  "the focus never lands behind the bar at the bottom",
  async (it) => {
    await open(it, "norm", "Personality");
    await it.page.locator(".glance").waitFor();
    await it.field("Preset").focus();
    for (let step = 0; step < 60; step++) {
      await it.page.keyboard.press("Tab");
      const [focus, bar] = await Promise.all([":focus", ".glance"].map((part) => it.page.locator(part).boundingBox()));
      assert.ok(focus.y + focus.height <= bar.y, `step ${step}`);
    }
  },
  { device: { viewport: { width: 390, height: 700 } } },
);

browse("an opening is typed as people write it", async (it) => {
  await open(it, "maia", "Openings");
  const section = it.page.getByRole("region", { name: "With Black" });
  for (const text of ["b90", "nf3", "1 e4 e5", "1...c5"]) {
    await section.getByRole("button", { name: "Add an opening" }).click();
    await it.field("Opening").last().fill(text);
  }
  await it.save();
  await it.field("Opening").last().fill("qqqq zzzz xxxx");
  assert.doesNotMatch(await section.getByRole("alert").textContent(), /foible/i);
});

browse("an opening is found by its name, and played on on a board", async (it) => {
  await open(it, "maia", "Openings");
  await it.button("Add an opening").first().click();
  await it.field("Opening").fill("caro");
  await it.button("Caro-Kann Defense").click();
  await it.button("Board").click();
  const board = it.page.locator(".line-board cg-board");
  await it.page.locator(".line-board").getByText("Caro-Kann Defense").waitFor();
  const { width } = await board.boundingBox();
  for (const rank of [2, 4]) await board.click({ position: { x: (3.5 * width) / 8, y: ((8.5 - rank) * width) / 8 } });
  await it.page.waitForFunction(() => document.querySelector(".line-row input").value === "1. e4 c6 2. d4");
  await it.save();
});
