import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browse, fixture } from "./support.js";

const chances = (page) => page.locator("[aria-busy=false] .flow tbody").textContent();

async function changesChart(page, act) {
  const before = await chances(page);
  await act();
  await page.waitForFunction((before) => document.querySelector(".flow tbody").textContent !== before, before);
}

async function middle(locator) {
  await locator.scrollIntoViewIfNeeded();
  const box = await locator.boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

browse("dragging the radar changes the chart, and the saved bot plays after a reload", async (it) => {
  const { page, button, see } = it;
  await it.visit("build");
  await page.getByLabel("Preset").selectOption("norm");
  await page
    .getByRole("img", { name: /^Structure:|^Fort knox:/ })
    .first()
    .waitFor();
  const spoke = page.getByRole("slider", { name: "Trade spoke" });
  const [x, y] = await middle(spoke);
  await changesChart(page, () => it.drag([x, y], [x + 40, y + 140]));
  assert.deepEqual(
    [await spoke.getAttribute("aria-valuenow"), await page.getByLabel("Preset").inputValue()],
    ["5", ""],
  );
  await spoke.press("ArrowDown");

  await it.tab("Basics");
  const name = "<b>Trader</b>";
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Rating, as a number").fill("9000");
  await page.locator(".field", { hasText: "Rating" }).getByRole("alert").waitFor();
  await page.getByLabel("Rating, as a number").fill("1230");
  await button("Save").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  const saved = JSON.parse(readFileSync(join(it.home, "bots/b-trader-b.json")));
  assert.deepEqual([saved.rating, saved.pipeline.find(({ use }) => use === "trade").strength], [1230, 4]);

  await it.visit("play");
  await page.reload();
  await button(name).click();
  await page.getByLabel("Black").click();
  await page.getByLabel("Skip its pauses").check();
  await button("Start the game").click();
  await see(`Why ${name} played`);
});

browse("steps are added, moved, modulated and bypassed", async (it) => {
  const { page, button } = it;
  await it.visit("build/maia");
  await it.tab("Pipeline");
  await changesChart(page, () => it.add("Add a step", "prefer-queen"));
  await it.add("Add a step", "noise-gate");
  await button("Move Noise gate up").click();
  await button("Strength: curve").click();
  await page.getByLabel("Strength follows").selectOption("mood");
  const [x, y] = await middle(page.getByRole("slider", { name: "Strength, point 2" }));
  await it.drag([x, y], [x, y + 400]);
  await page.getByRole("listitem", { name: "Prefer queen" }).getByLabel("Endgame").click();
  await page.getByLabel("Noise gate is on").click();
  await it.tab("Personality");
  await page.getByLabel("Window: popular end").fill("60");

  const [gate, queen, window] = JSON.parse(await it.downloaded("Download")).pipeline;
  assert.deepEqual(
    [gate, window],
    [
      { use: "noise-gate", bypass: true },
      { use: "quality-window", with: { high: 60 } },
    ],
  );
  await button("Undo").click();
  assert.ok(JSON.parse(await it.downloaded("Download")).pipeline.every(({ use }) => use !== "quality-window"));
  assert.deepEqual([queen.strength.by, queen.strength.points[1][1], queen.when], ["mood", -5, { phase: "endgame" }]);
});

browse("a Blundermind file is imported, and loading then saving loses nothing", async (it) => {
  const { page, button, see } = it;
  await it.visit("build");
  await see("What it would play");
  await page.getByLabel("Load a file").setInputFiles(fixture("blundermind/hybrid-two-lanterns.json"));
  await see("Imported from Blundermind");
  const imported = await it.downloaded("Download");
  assert.equal(JSON.parse(imported).source.use, "hybrid");
  for (const name of ["Basics", "Openings", "Timing", "Manners", "Pipeline", "Personality"]) await it.tab(name);
  assert.equal(await it.downloaded("Download"), imported);

  const text = '// Mine.\n{ "format": 1, "extends": "firebrand", "name": "Kept", }\n';
  await page
    .getByLabel("Load a file")
    .setInputFiles({ name: "kept.json", mimeType: "text/plain", buffer: Buffer.from(text) });
  await button("Discard").click();
  await page.getByRole("heading", { name: "Kept" }).waitFor();
  await button("Save").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  assert.equal(readFileSync(join(it.home, "bots/kept.json"), "utf8"), text);

  await it.tab("Basics");
  await page.getByLabel("Name", { exact: true }).fill("Edited");
  assert.equal(await it.downloaded("Download"), text.replace("Kept", "Edited"));
});

browse("a dropped pack's bots appear, and its plugins get their controls", async (it) => {
  const { page, button, see } = it;
  await it.visit("play");
  await see("Firebrand");
  await it.drop(it.write("broken.foible", "nothing"));
  await see("broken.foible was not installed");
  await button("Close").click();
  await it.drop(fixture("released/cavalry-1.0.0.foible"));
  await see("cavalry 1.0.0 is installed");
  await button("Close").click();
  await page.getByRole("link", { name: "Customise Lancer" }).click();
  await it.add("Add a control", "cavalry/pawn-storm");
  await page.getByRole("listitem", { name: "Cavalry/pawn storm" }).getByRole("slider", { name: "Strength" }).fill("5");
  await button("Play it").click();
  await button("Start the game").click();
  await see("Your move");
});

browse("the estimate stands beside a wrong label, and one click corrects it", async (it) => {
  const { page, button, see } = it;
  await it.visit("build/maia");
  await it.tab("Basics");
  await page.getByText("Advanced").click();
  await page.getByLabel("Offset").fill("-600");
  await see("Labelled 1500");
  const correct = page.getByRole("button", { name: /^Label it / });
  const rating = Number((await correct.textContent()).split(" ").at(-1));
  assert.ok(Math.abs(rating - 900) <= 60, `${rating}`);
  await correct.click();
  await see(`Labelled ${rating}`);
  await button("Save").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  assert.equal(JSON.parse(readFileSync(join(it.home, "bots/my-maia.json"))).measured, rating);
});

browse("a bot is fitted to a player in a file, and opens in the builder", async (it) => {
  const { page, button, see } = it;
  await it.visit("build");
  await button("A bot of you").click();
  await page.getByText("A file", { exact: true }).click();
  const fitTo = async (name) => {
    await page.getByLabel("The player's name in the file").fill(name);
    await page.getByLabel("Open a PGN file").setInputFiles(fixture("opera.pgn"));
  };
  await fitTo("Nobody");
  await see(/no game by "Nobody"/i);
  await fitTo("Morphy, Paul");
  await see("too few games to test it");
  await page.reload();
  await button("A bot of you").click();
  await button("Open it in the builder").click();
  await page.getByRole("heading", { name: "Morphy, Paul" }).waitFor();
});
