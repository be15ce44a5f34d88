import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { browse, fixture } from "./support.js";

browse("a script is typed with help, shifts the chances, and plays from the saved bot", async (it) => {
  const { page, button, see } = it;
  await it.visit("build/maia");
  await it.tab("Scripts");
  await page.getByLabel("Name of a new script").fill("Horses");
  await button("Add the script").click();
  const editor = page.getByRole("textbox", { name: "The script horses.rhai" });
  const write = (body) => editor.fill(`about("Likes knights");\nfn score(move) { ${body} }`);

  await write("move.peice == knight");
  await page
    .getByRole("alert")
    .filter({ hasText: /^Line 2:.*piece/ })
    .waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "peice");

  await write("knight == move");
  await editor.press("ArrowLeft");
  await editor.press("ArrowLeft");
  await editor.pressSequentially(".pie");
  await page
    .getByRole("option", { name: /^piece/ })
    .first()
    .click();
  await page.locator(".tastes tr", { hasText: "Ne5" }).locator(".up").waitFor();
  await page.locator("svg.cg-shapes line").first().waitFor({ state: "attached" });

  await it.tab("Basics");
  await page.getByLabel("Name", { exact: true }).fill("Rider");
  await button("Save").click();
  await page.getByText("Saved", { exact: true }).waitFor();
  assert.match(readFileSync(join(it.home, "bots/rider.json"), "utf8"), /knight == move\.piece/);
  await it.start({ bot: "rider", color: "black" });
  await see("Why Rider played");
  await page.locator(".flow", { hasText: "horses" }).waitFor();
});

browse("a personality has a face, and what a bot says is text that can be muted", async (it) => {
  const { page } = it;
  await it.start({ bot: "spite-check", color: "white" });
  await page.waitForFunction(() => document.querySelector("img.portrait")?.naturalWidth > 0);

  const line = "<b>Boo</b>";
  await it.start({ bot: { format: 1, extends: "maia", voice: { lines: { start: [line] } } }, color: "white" });
  await it.see(line);
  // The box shows the server's state, so it is ticked only once the server has answered.
  await page.getByLabel("Mute its voice").click();
  await page.getByRole("checkbox", { name: "Mute its voice", checked: true }).waitFor();
  await page.getByText(line).waitFor({ state: "detached" });
});

browse("a dropped pack with a script plays in an empty home", async (it) => {
  await it.visit("play");
  await it.see("Spite Check");
  await it.drop(fixture("formats/kit-0.1.0.foible"));
  await it.button("Lookout").waitFor();
  await it.start({ bot: "kit/lookout", color: "black" });
  await it.see("Why Lookout played");
  await it.page.locator(".flow", { hasText: "keen" }).waitFor();
});
