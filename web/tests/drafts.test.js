// No work in the builder is lost.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { named } from "./samples.js";
import { browse } from "./support.js";

const heading = (it, name) => it.page.getByRole("heading", { name, exact: true }).waitFor();

async function rename(it, name) {
  await it.tab("Basics");
  await it.field("Name").fill(name);
  await heading(it, name);
}

async function openMine(it) {
  it.write("bots/mine.json", named("Mine"));
  await it.visit("build/mine");
  await heading(it, "Mine");
  await it.tab("Basics");
}

browse("each tab keeps its own draft, and a closed tab's can be taken up", async (it) => {
  await it.visit("build");
  await rename(it, "First");
  const second = await it.visitor(it.profile);
  await second.visit("build");
  await rename(second, "Second");
  await it.page.reload();
  await heading(it, "First");

  await it.page.close();
  await second.save();
  await second.button("First").click();
  await heading(second, "First");
});

browse("a draft that Foible 0.1.0 kept is still on the bench", async (it) => {
  const work = { bot: { format: 1, name: "Kept", rating: 1200 }, text: null, saved: null, isChanged: true, notes: [] };
  await it.page.addInitScript((work) => localStorage.setItem("foible.1.work", JSON.stringify(work)), work);
  await it.visit("build");
  await heading(it, "Kept");
});

browse("a saved draft follows its file", async (it) => {
  await openMine(it);
  it.write("bots/mine.json", named("Edited elsewhere"));
  await it.page.reload();
  await heading(it, "Edited elsewhere");
});

browse("a save does not overwrite a file that has changed, unless told to", async (it) => {
  await openMine(it);
  await it.field("Made by").fill("The builder");
  it.write("bots/mine.json", named("Mine", { rating: 900 }));
  await it.button("Save").click();
  await it.see("Replace the newer file?");
  assert.equal(it.read("bots/mine.json").rating, 900);
  await it.confirm("Replace");
  await it.page.getByText("Saved", { exact: true }).waitFor();
  assert.equal(it.read("bots/mine.json").author, "The builder");
});

browse("an edit during a slow save is not taken for saved", async (it) => {
  await openMine(it);
  await it.field("Made by").fill("Before");
  const held = new Promise((resolve) =>
    it.page.route(
      "**/api/bots/mine",
      (route) => (route.request().method() === "PUT" ? resolve(route) : route.continue()),
      { times: 1 },
    ),
  );
  await it.button("Save").click();
  const request = await held;
  await it.field("Made by").fill("After");
  await request.continue();
  await it.button("Save").click({ trial: true });
  assert.equal(await it.page.getByText("Not saved", { exact: true }).count(), 1);
  await it.save();
  assert.equal(it.read("bots/mine.json").author, "After");
});

browse("bots whose names differ only in signs each get a file", async (it) => {
  const names = ["Tal+", "Tal-", "🐴", "🐘", "Norm"];
  await it.visit("build");
  for (const name of names) {
    await heading(it, "My Bot");
    await rename(it, name);
    await it.save();
    await it.button("New").click();
  }
  const files = readdirSync(join(it.home, "bots")).filter((name) => name.endsWith(".json"));
  assert.deepEqual(files.map((file) => it.read(`bots/${file}`).name).sort(), names.toSorted());
});

browse("deleting a bot names those that extend it", async (it) => {
  it.write("bots/heir.json", named("Heir", { extends: "mine" }));
  it.write("bots/last.json", named("Last", { extends: "heir" }));
  await openMine(it);
  await it.button("Delete").click();
  await it.see("will stop working: Heir, Last.");
});
