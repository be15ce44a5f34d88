// Every screen at three widths, one of them dark.
// With FOIBLE_TEST_PICTURES, each width is both light and dark, and that folder gets the pictures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fixture, foible } from "./hosting.js";
import { scholars } from "./samples.js";
import { browse } from "./support.js";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const SIZES = [
  [360, 740, "dark"],
  [768, 1024, "light"],
  [1440, 900, "light"],
];

async function violations(page) {
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 150)}`));
}

async function faultsOf(page, screen) {
  const faults = [];
  await page.evaluate(AXE);
  for (const [width, height, scheme] of SIZES) {
    await page.setViewportSize({ width, height });
    await page.evaluate(() => new Promise((resume) => requestAnimationFrame(() => requestAnimationFrame(resume))));
    const tooWide = await page
      .locator("html, .masthead nav")
      .evaluateAll((parts) => parts.some((part) => part.scrollWidth > part.clientWidth));
    if (tooWide) faults.push(`${screen} at ${width}: too wide`);
    for (const colorScheme of process.env.FOIBLE_TEST_PICTURES ? ["light", "dark"] : [scheme]) {
      await page.emulateMedia({ colorScheme });
      const name = `${screen}-${width}-${colorScheme}`;
      faults.push(...(await violations(page)).map((violation) => `${name}: ${violation}`));
      const folder = process.env.FOIBLE_TEST_PICTURES;
      if (folder)
        await page.screenshot({ path: join(folder, `${name}.png`), fullPage: !(await page.locator("dialog").count()) });
    }
  }
  return faults;
}

/** `tour` gets a way to check the screen that it has reached. */
function inspect(name, tour, options) {
  const body = async (it) => {
    const faults = [];
    await tour(it, async (screen, page = it.page) => faults.push(...(await faultsOf(page, screen))));
    assert.deepEqual(faults, []);
  };
  browse(`${name} fit each width, and axe finds nothing serious`, body, options);
}

inspect("the screens of play", async (it, check) => {
  await it.visit("play");
  await it.button("Firebrand").waitFor();
  await check("play");
  await it.button("Firebrand").click();
  await check("setup");
  await it.page.getByLabel("10+0").click();
  await it.begin();
  for (const [index, move] of ["Nf3", "Nc3", "Rb1"].entries()) {
    await it.type(move);
    await it.plies(2 * index + 2);
  }
  await check("game");
  await it.resign();
  await it.see("won by resignation");
  await it.start({ bot: "norm", color: "black" });
  await it.plies(1);
  await it.visit("games");
  await it.see("0 won");
  await check("games");
  await it.start({ bot: "norm", against: { bot: "zach" } });
  await it.visit("watch");
  await it.link("Norm – Zach").waitFor();
  await check("watch");
  foible(it.home, "pack", "install", fixture("released/cavalry-1.0.0.foible"));
  await it.visit("packs");
  await it.see("Lancer");
  await check("packs");
});

inspect("the screens of review", async (it, check) => {
  await it.review(scholars({ Date: "2026.03.01" }) + scholars({ White: "three" }) + readFileSync(fixture("opera.pgn")));
  await it.field("Player").selectOption("");
  await it.button("Review 3 games").click();
  await it.button("Download 3 annotated games").waitFor();
  await check("overview");
  await it.link("three").click();
  await it.button("Next mistake").click();
  await check("review");
  await it.button("Try it again").click();
  await it.button("Show the answer").click();
  await check("drill");
  await it.visit("review");
  await it.see("Opened lately");
  await check("intake");
});

inspect("the screens of the builder", async (it, check) => {
  await it.visit("build/norm");
  await it.page.locator(".flow").waitFor();
  for (const tab of ["Basics", "Personality", "Openings", "Timing", "Manners", "Pipeline", "Scripts"]) {
    await it.tab(tab);
    if (tab === "Openings") {
      await it.button("Add an opening").first().click();
      await it.field("Opening").fill("Ruy Lopez");
      await it.button("Board").click();
      await it.page.locator(".line-board").waitFor();
    } else if (tab === "Scripts") {
      await it.button("Add the script").click();
      await it.page.locator(".tastes").waitFor();
    }
    await check(`build-${tab.toLowerCase()}`);
  }
  await it.button("Export a pack").click();
  await check("export");
  await it.button("Cancel").click();
  await it.button("Share").click();
  await it.field("The address of a Foible site").fill("bots.example");
  await it.visit((await it.field("Link").inputValue()).split("#/")[1]);
  await it.button("Play").waitFor();
  await check("shared");
});

inspect(
  "the screens of guests",
  async (it, check) => {
    const guest = await it.visitor();
    await guest.page.goto(it.links.guest_url);
    await guest.field("Your name").fill("Seat 1");
    await check("welcome", guest.page);
    await guest.button("Start playing").click();
    await guest.see("Play at your level");
    await it.page.goto(it.links.url);
    await it.visit("games");
    await it.link("Seat 1").waitFor();
    await check("guests");
  },
  { prepare: () => ({ FOIBLE_WEB_TOKEN: "a-token-that-is-long-enough" }) },
);
